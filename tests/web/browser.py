"""Headless Chromium, driven through its DevTools pipe, and a server of a folder on loopback."""

import base64
import contextlib
import functools
import http.server
import json
import os
import select
import shutil
import subprocess
import threading

from harness import PATIENCE, environment

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe",
         "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
         "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding"]
# Runs in each worker before its own script, and notes what each frame draws and how long it takes.
SPY = """{
    const pen = OffscreenCanvasRenderingContext2D.prototype;
    const {fillRect, fillText, drawImage} = pen, post = postMessage;
    let drawn = {texts: [], images: []}, began;
    Object.assign(self, {shown: drawn, seen: new Set(), frameTimes: [], steps: 0, isAtRest: false});
    pen.fillRect = function (x, y, w, h) {
        // A step may draw more than once, and each time begins with the background.
        if (w === this.canvas.width && h === this.canvas.height && this.globalAlpha === 1)
            drawn = {texts: [], images: []};
        fillRect.call(this, x, y, w, h);
    };
    pen.fillText = function (text, x, y) {
        const {e, f} = this.getTransform();
        drawn.texts.push({text: text.slice(1, -1),
                          x: e + x + this.measureText(text).width / 2, y: f + 0.7 * y});
        seen.add(text.slice(1, -1));
        fillText.call(this, text, x, y);
    };
    pen.drawImage = function (...values) {
        if (values.length === 9) drawn.images.push(values.slice(5));
        drawImage.apply(this, values);
    };
    addEventListener("message", () => began = performance.now());
    self.postMessage = (message, options) => {
        if (message.result?.waitMs !== undefined)
            [self.steps, self.isAtRest] = [steps + 1, message.result.waitMs > 16];
        if (message.result?.picture) {
            frameTimes.push(performance.now() - began);
            [self.shown, drawn] = [drawn, {texts: [], images: []}];
        }
        post(message, options);
    };
}"""
# Runs in each page. A slow machine may lift a finger late, and that must not make a tap a hold.
SLOW_HOLD = """{
    const real = setTimeout;
    window.setTimeout = (then, ms) =>
        real(then, window.event?.type === "pointerdown" && !window.isHolding ? 100 * ms : ms);
}"""
DESKTOP = {"width": 1280, "height": 800, "deviceScaleFactor": 1, "mobile": False}
PHONE = {"width": 390, "height": 760, "deviceScaleFactor": 2, "mobile": True}
PHONE_SIDEWAYS = {**PHONE, "width": 800, "height": 360}


class Server(http.server.ThreadingHTTPServer):
    """It sends no header beyond the usual."""

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), functools.partial(self.Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}/"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


class Browser:
    def __init__(self, folder):
        """Keeps all its files in `folder`."""
        program = shutil.which("chromium") or "chromium"
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        # It reads descriptor 3 and writes 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *FLAGS,
             *as_root, f"--user-data-dir={folder}/chromium"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, env=environment(folder))
        self.unread = bytearray()
        self.sent = 0
        self.tabs = {}  # by the session of each, and of each of its workers

    def send(self, method, session=None, **params):
        self.sent += 1
        message = {"id": self.sent, "method": method, "params": params}
        message.update({"sessionId": session} if session else {})
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        return self.sent

    def receive(self):
        while 0 not in self.unread:
            ready = select.select([self.process.stdout], [], [], PATIENCE)[0]
            more = self.process.stdout.read(1 << 20) if ready else b""
            assert more, "Chromium does not answer"
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def call(self, method, session=None, **params):
        number = self.send(method, session, **params)
        while (message := self.receive()).get("id") != number:
            if "method" in message and message.get("sessionId") in self.tabs:
                self.tabs[message["sessionId"]].hear(message["method"], message["params"])
        assert "error" not in message, f"{method}: {message['error']}"
        return message["result"]

    def new_profile(self):
        """Which shares no storage with any other."""
        return self.call("Target.createBrowserContext")["browserContextId"]

    def close(self):
        self.send("Browser.close")
        self.process.communicate(timeout=PATIENCE)


class Tab:
    """Places are in CSS pixels."""

    def __init__(self, browser, device=DESKTOP, profile=None):
        self.browser = browser
        self.device = device
        self.worker = None
        self.loads = 0
        self.requests = []
        self.errors = []
        self.warnings = []
        context = {"browserContextId": profile} if profile else {}
        self.target = browser.call("Target.createTarget", url="about:blank", newWindow=True,
                                   **context)["targetId"]
        self.session = browser.call("Target.attachToTarget", targetId=self.target,
                                    flatten=True)["sessionId"]
        browser.tabs[self.session] = self
        for domain in "Page", "Runtime", "Network":
            self.call(f"{domain}.enable")
        self.call("Target.setAutoAttach", autoAttach=True, waitForDebuggerOnStart=True,
                  flatten=True)
        self.call("Emulation.setTouchEmulationEnabled", enabled=device["mobile"])
        if device["mobile"]:
            self.before_each_page(SLOW_HOLD)
        self.resize(device)

    def call(self, method, **params):
        return self.browser.call(method, self.session, **params)

    def hear(self, event, params):
        if event == "Target.attachedToTarget":
            self.worker = params["sessionId"]
            self.browser.tabs[self.worker] = self
            self.browser.send("Network.enable", self.worker)
            self.browser.send("Runtime.enable", self.worker)
            self.browser.send("Runtime.evaluate", self.worker, expression=SPY)
            self.browser.send("Runtime.runIfWaitingForDebugger", self.worker)
        elif event == "Page.loadEventFired":
            self.loads += 1
        elif event == "Network.requestWillBeSent":
            self.requests.append(params["request"]["url"])
        elif event == "Runtime.exceptionThrown":
            self.errors.append(params["exceptionDetails"])
        elif event == "Runtime.consoleAPICalled":
            self.warnings += [each.get("value", each.get("description")) for each in params["args"]]

    def resize(self, device):
        self.device = device
        self.call("Emulation.setDeviceMetricsOverride", **device)

    def evaluate(self, expression, in_worker=False):
        answer = self.browser.call("Runtime.evaluate", self.worker if in_worker else self.session,
                                   expression=expression, awaitPromise=True, returnByValue=True)
        assert "exceptionDetails" not in answer, (answer["exceptionDetails"], self.warnings)
        return answer["result"].get("value")

    def before_each_page(self, script):
        self.call("Page.addScriptToEvaluateOnNewDocument", source=script)

    def go(self, url):
        self.call("Page.navigate", url=url)
        self.evaluate("document.readyState === 'complete' || new Promise(r => onload = r)")

    def touch(self, sort, *places):
        self.call("Input.dispatchTouchEvent", type=sort,
                  touchPoints=[{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(places)])

    @contextlib.contextmanager
    def finger_resting(self, x, y):
        self.evaluate("window.isHolding = true")
        self.touch("touchStart", (x, y))
        yield
        self.touch("touchEnd")
        self.evaluate("window.isHolding = false")

    def click(self, x, y):
        """On a phone, a tap. Both halves are sent at once."""
        if self.device["mobile"]:
            self.browser.send("Input.dispatchTouchEvent", self.session, type="touchStart",
                              touchPoints=[{"x": x, "y": y}])
            self.touch("touchEnd")
            return
        self.call("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)
        for sort in "mousePressed", "mouseReleased":
            self.call("Input.dispatchMouseEvent", type=sort, x=x, y=y, button="left", clickCount=1)

    def press(self, key, code=""):
        text = {"text": key} if len(key) == 1 else {"text": "\r"} if key == "Enter" else {}
        self.call("Input.dispatchKeyEvent", type="keyDown", key=key, code=code, **text)
        self.call("Input.dispatchKeyEvent", type="keyUp", key=key, code=code)

    def drop(self, *paths):
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        for sort in "dragEnter", "dragOver", "drop":
            self.call("Input.dispatchDragEvent", type=sort, x=200, y=200, data=data)

    def screenshot(self):
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])

    def close(self):
        if self.target:
            self.browser.call("Target.closeTarget", targetId=self.target)
        self.target = None
