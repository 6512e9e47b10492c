// Finds the `referee` program, and learns whether it can be a language server.

const { execFile } = require("node:child_process");
const os = require("node:os");
const path = require("node:path");

const ON_PATH = "referee";
const PATIENCE_MS = 20_000;
const INSTALL = 'In a copy of its repository, run `pip install ".[editor]"`.';

/** `folder` is the workspace's, and is given only if that is trusted: a program inside any other is never run. */
function locate(setting, folder) {
  const wanted = (typeof setting === "string" && setting.trim()) || ON_PATH;
  if (/^~[\\/]/.test(wanted)) return path.join(os.homedir(), wanted.slice(2));
  if (path.isAbsolute(wanted) || path.basename(wanted) === wanted) return wanted;
  return folder ? path.resolve(folder, wanted) : ON_PATH;
}

/** What stands in the way, if anything. The server is tried with no input, on which a sound one ends at once. */
function obstacle(program, cwd) {
  return new Promise((resolve) => {
    const ended = (error, _, complaint) => resolve(explain(program, error, complaint));
    try {
      execFile(program, ["lsp"], { cwd, timeout: PATIENCE_MS }, ended).stdin?.end();
    } catch (error) {
      ended(error, "", "");
    }
  });
}

function explain(program, error, complaint) {
  if (!error || error.killed) return undefined;
  if (error.code === "ENOENT") {
    return `The program \`${program}\` was not found. ${INSTALL} If you have it, give its place in referee.path.`;
  }
  if (complaint.includes("missing-extra")) return `\`${program}\` lacks its \`editor\` extra. ${INSTALL}`;
  const reason = typeof error.code === "string" ? error.code : complaint.trim().split("\n").at(-1);
  return reason ? `\`${program} lsp\` cannot be started (${reason}). Check the setting referee.path.` : undefined;
}

module.exports = { locate, obstacle };
