import { setImmediate as tick } from "node:timers/promises";
import { expect, it } from "vitest";
import { streamOf } from "./stream";

it("sends text and bytes as bytes", async () => {
  async function* pieces() {
    yield* ["é", Buffer.from("b"), ""];
  }
  expect(await new Response(streamOf(pieces())).text()).toBe("éb");
});

it.each([1, 20, 40])(
  "stops reading, without an uncaught error, when the client leaves after %i pieces",
  async (wanted) => {
    let ended = false;
    async function* endless() {
      try {
        for (;;) yield Buffer.alloc(1000);
      } finally {
        ended = true;
      }
    }
    const reader = streamOf(endless()).getReader();
    await tick();
    for (let read = 0; read < wanted; read++) await reader.read();
    await reader.cancel();
    await tick();
    expect(ended).toBe(true);
  },
);
