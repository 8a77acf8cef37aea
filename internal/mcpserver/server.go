// Package mcpserver answers questions about specs over the Model Context Protocol. Every tool only reads.
package mcpserver

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"os"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const instructions = `These tools only read OpenSpec specs. To change a requirement, do not write a delta by hand:
1. Find it with openspec_requirement, and edit it in the baseline, openspec/specs/<capability>/spec.md.
2. Run "git specdiff delta <change> --restore". That writes the edit into the change, new or not, and puts the baseline back.
3. Call openspec_check with that change, or run "git specdiff check <change>".
4. Run "git specdiff fix <change>" for the findings that have a repair. Edit the delta for the others, and check again.`

// Serve answers requests on standard input and output until the input ends.
func Serve(ctx context.Context, version string) error {
	server := mcp.NewServer(&mcp.Implementation{Name: "git-specdiff", Version: version}, &mcp.ServerOptions{Instructions: instructions})
	server.AddReceivingMiddleware(dropNullArguments)
	addTools(server)
	messages, forward := io.Pipe()
	go func() { forward.CloseWithError(forwardMessages(os.Stdin, forward, os.Stdout)) }()
	return unlessEOF(server.Run(ctx, &mcp.IOTransport{Reader: messages, Writer: os.Stdout}))
}

// forwardMessages passes on each line that is a message, and replies to any other with an error.
// The SDK would end the session at such a line.
func forwardMessages(in io.Reader, server, client io.Writer) error {
	lines := bufio.NewReader(in)
	for {
		line, readErr := lines.ReadBytes('\n')
		line = bytes.TrimSpace(line)
		var err error
		switch {
		case len(line) == 0:
		case !json.Valid(line):
			_, err = io.WriteString(client, `{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"the line is not JSON"}}`+"\n")
		case !isMessageOrBatch(line):
			_, err = io.WriteString(client, `{"jsonrpc":"2.0","id":null,"error":{"code":-32600,"message":"the line is not a JSON-RPC message"}}`+"\n")
		default:
			_, err = server.Write(append(line, '\n'))
		}
		if err != nil || readErr != nil {
			return errors.Join(err, unlessEOF(readErr))
		}
	}
}

func unlessEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func isMessageOrBatch(line []byte) bool {
	var batch []json.RawMessage
	err := json.Unmarshal(line, &batch)
	if err != nil {
		batch = []json.RawMessage{line}
	}
	for _, message := range batch {
		_, err := jsonrpc.DecodeMessage(message)
		if err != nil {
			return false
		}
	}
	return len(batch) > 0
}

// dropNullArguments treats an argument that is null as not given, so that no schema needs a union with null.
func dropNullArguments(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if call, ok := request.(*mcp.CallToolRequest); ok && call.Params != nil {
			var arguments map[string]json.RawMessage
			err := json.Unmarshal(call.Params.Arguments, &arguments)
			if err == nil && arguments != nil { // the SDK judges anything else
				maps.DeleteFunc(arguments, func(_ string, value json.RawMessage) bool { return string(value) == "null" })
				call.Params.Arguments, _ = json.Marshal(arguments) // they have just been read as JSON
			}
		}
		return next(ctx, method, request)
	}
}
