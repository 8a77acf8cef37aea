package mcpserver

import (
	"strings"
	"testing"
)

func TestBadLinesGetAnErrorAndTheRestGoOn(t *testing.T) {
	const ping = `{"jsonrpc":"2.0","id":1,"method":"ping"}` + "\n"
	var server, client strings.Builder
	err := forwardMessages(strings.NewReader("not json\n\n[]\n7\n"+ping), &server, &client)
	if err != nil || server.String() != ping || strings.Count(client.String(), "-32700") != 1 || strings.Count(client.String(), "-32600") != 2 {
		t.Errorf("%v: forwarded %q, replied %q", err, server.String(), client.String())
	}
}
