/** The listeners stay, because a terminal and npm each send the same signal, and the second must not cut us short. */
export const askedToStop = () =>
  new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
  });
