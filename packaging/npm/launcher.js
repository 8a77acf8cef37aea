#!/usr/bin/env node
// Runs the program from this platform's package. Git does not come through here, since Node is slow to start.
const { spawn } = require("node:child_process");
const { constants } = require("node:os");

const args = process.argv.slice(2);
const platformPackage = `git-specdiff-${process.platform}-${process.arch}`;

function fail(message) {
  console.error(`git-specdiff: ${message}`);
  // The project's own install goes on, as it does outside a repository.
  const inInstallScript = args[0] === "install" && ["prepare", "postinstall"].includes(process.env.npm_lifecycle_event);
  process.exit(inInstallScript ? 0 : 2);
}

function findProgram() {
  try {
    return require.resolve(`${platformPackage}/bin/git-specdiff${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    fail(`the package ${platformPackage} is not installed. It is an optional dependency, for Linux, macOS and Windows on x64 and arm64`);
  }
}

const program = spawn(findProgram(), args, { stdio: "inherit" });
program.on("error", (error) => fail(error.message));
program.on("exit", (status, signal) => process.exit(status ?? 128 + constants.signals[signal]));
// The program decides when to end: its pager outlives Ctrl-C.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => program.kill(signal));
}
