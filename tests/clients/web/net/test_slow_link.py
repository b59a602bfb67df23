"""The real connection and stream over a simulated link of 64 kbit/s, on a clock that the test winds on."""

from tests.support.modules import offer_modules

# Like a browser's socket, it gives nothing of a message until the last byte has come.
SLOW_TABLE = """async ([commits, viewBytes]) => {
    const result = (window.result = {sockets: 0, longestPage: 0});
    const update = (seq) => ({seq, hash: "h", events: [{text: "x".repeat(580)}], patch: []});
    const answers = {
        join: () => ({seq: commits, hash: "h", view: {settings: {}, name: "x".repeat(viewBytes)}}),
        history: ({after, limit = 500}) => ({
            updates: Array.from({length: Math.min(limit, commits - after)}, (_, n) => update(after + n + 1)),
        }),
    };
    window.WebSocket = class {
        static OPEN = 1;
        readyState = 1;
        busyUntil = 0;
        constructor() {
            result.sockets++;
            setTimeout(() => this.onopen?.());
        }
        close() {}
        send(frame) {
            const request = JSON.parse(frame);
            const data = JSON.stringify({type: "ok", id: request.id, ...answers[request.type]?.(request)});
            const ms = data.length / 8;
            if (request.type === "history") result.longestPage = Math.max(result.longestPage, ms);
            this.busyUntil = Math.max(this.busyUntil, Date.now()) + ms;
            setTimeout(() => this.onmessage?.({data}), this.busyUntil - Date.now());
        }
    };
    const {Connection} = await import("./static/net/connection.js");
    const {Stream} = await import("./static/net/stream.js");
    const {FIGHT} = await import("./static/net/fight.js");
    window.stream = new Stream(FIGHT, new Connection(new URL(location)), {id: "f", keep() {}}, "token");
    stream.join();
}"""


async def test_a_large_view_and_a_long_history_arrive_on_the_first_socket_in_short_pages(server, chromium):
    page = await chromium.open()
    await page.clock.install()
    await page.goto(f"{server.url}/audit")
    await offer_modules(page)
    await page.evaluate(SLOW_TABLE, [500, 300_000])

    await page.clock.run_for(90_000)

    result = await page.evaluate("({...result, updates: stream.updates.length})")
    assert (result["updates"], result["sockets"]) == (500, 1)
    assert result["longestPage"] < 3000
