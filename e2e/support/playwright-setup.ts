import { startServer } from "./server";

export default async function setup() {
  const server = await startServer();
  // Each worker reads the configuration again, and finds this.
  process.env.ASSAY_TEST_URL = server.url;
  return server.stop;
}
