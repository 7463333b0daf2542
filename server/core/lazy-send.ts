import type { RunOptions, Send, Transport, TransportOptions } from "./transport/types";

/** Gives `work` a `send` whose transport is loaded only if it is used: most documents need no network. */
export async function withLazySend<T>(
  options: TransportOptions & RunOptions,
  work: (send: Send) => Promise<T>,
): Promise<T> {
  let opened: Promise<{ transport: Transport; send: Send }> | undefined;
  const open = async () => {
    const transport = (await import("./transport/transport")).createTransport(options);
    return { transport, send: transport.open(options) };
  };
  try {
    return await work(async (request) => {
      opened ??= open();
      return (await opened).send(request);
    });
  } finally {
    await (await opened)?.transport.close();
  }
}
