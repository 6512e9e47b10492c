"""A small editor for `referee lsp`, over the real protocol. The tests and the benchmark share it."""

import itertools
import json
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from typing import Any

Message = dict[str, Any]

_PATIENCE_SECONDS = 120


class Client:
    def __init__(self, capabilities: Message | None = None, environment: dict[str, str] | None = None) -> None:
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        line = [sys.executable, "-m", "referee", "lsp", "--stdio"]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(line, stdin=pipe, stdout=pipe, stderr=self._errors, env=environment)
        self.texts: dict[str, str] = {}
        self.versions: dict[str, int] = {}
        self.diagnostics: dict[str, list[Message]] = {}
        self.heard: list[Message] = []
        self._numbers = itertools.count(1)
        self._inbox: queue.Queue[Message | None] = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()
        start = {"processId": None, "rootUri": None, "capabilities": capabilities or {}}
        self.capabilities = self.request("initialize", start)["capabilities"]
        self.notify("initialized", {})
        self.notify("$/setTrace", {"value": "messages"})

    def notify(self, method: str, params: Message | None, **more: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def request(self, method: str, params: Message | None) -> Any:
        self.notify(method, params, id=(number := next(self._numbers)))
        answer = self.wait_for(lambda message: message.get("id") == number and "method" not in message)
        if "error" in answer:
            raise RuntimeError(f"{method} {params}: {answer['error']}")
        return answer.get("result")

    def wait_for(self, is_wanted: Callable[[Message], bool]) -> Message:
        while (message := self._inbox.get(timeout=_PATIENCE_SECONDS)) is not None:
            self.heard.append(message)
            if message.get("method") == "textDocument/publishDiagnostics":
                self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
            if is_wanted(message):
                return message
        raise RuntimeError(f"The server has stopped: {self.complaints()}")

    def write(self, uri: str, text: str, language: str = "referee") -> None:
        """Opens a document, or changes one that is open."""
        document = {"uri": uri, "version": next(self._numbers)}
        if uri in self.texts:
            self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})
        else:
            self.notify("textDocument/didOpen", {"textDocument": {**document, "languageId": language, "text": text}})
        self.texts[uri], self.versions[uri] = text, document["version"]

    def close(self, uri: str) -> None:
        del self.texts[uri], self.versions[uri]
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def answer_to_edit(self, uri: str) -> list[Message]:
        """The first diagnostics for the document's latest text."""

        def is_answer(message: Message) -> bool:
            params = message.get("params") or {}
            return (params.get("uri"), params.get("version")) == (uri, self.versions[uri])

        return self.wait_for(is_answer)["params"]["diagnostics"]

    def settle(self) -> dict[str, list[Message]]:
        """Waits for the end of the checking that the last notification began."""
        versions = ", ".join(f"{uri} at version {version}" for uri, version in self.versions.items())
        self.wait_for(lambda message: message.get("params") == {"message": f"Finished checking: {versions}."})
        return {uri: found for uri, found in self.diagnostics.items() if found}

    def complaints(self) -> str:
        self._errors.seek(0)
        return self._errors.read().decode(errors="replace")

    def stop(self) -> int:
        try:
            self.request("shutdown", None)
            self.notify("exit", None)
            return self.process.wait(_PATIENCE_SECONDS)
        finally:
            self.process.kill()
            self.process.stdin.close()

    def _listen(self) -> None:
        with self.process.stdout as stream:
            while line := stream.readline():
                if line.startswith(b"Content-Length:"):
                    length = int(line.partition(b":")[2])
                elif not line.strip():
                    self._inbox.put(json.loads(stream.read(length)))
        self._inbox.put(None)
