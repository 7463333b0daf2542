import { writeFile } from "node:fs/promises";
import { expect, test } from "@playwright/test";
import { wrapFetchWithPayment } from "@x402/fetch";
import { PRICES } from "@/lib/prices";
import { startChain } from "./fixtures/chain";
import { startFacilitator } from "./fixtures/facilitator";
import { LOOPBACK, startProviders } from "./fixtures/providers";
import { assay, CLIENTS, overHttp } from "./journeys/agent";
import { paying, posting, termsOf } from "./support/payments";
import { startServer } from "./support/server";

const PRICE = PRICES.outcome.micros;

test("an agent with no account pays on a local chain, over REST and MCP, to two processes", async ({ page }, info) => {
  test.setTimeout(120_000);
  const chain = await startChain();
  const [facilitator, stand, wallet] = [
    await startFacilitator(chain),
    await startProviders(["5", "5"]),
    await chain.wallet(),
  ];
  const settings = { ...facilitator.settings, ASSAY_ALLOW_HOSTS: LOOPBACK, ASSAY_LOG_LEVEL: "error" };
  const first = await startServer(settings);
  const second = await startServer({ ...settings, ASSAY_DATA_DIR: first.dataDir });
  const request = { providers: stand.providers };
  const post = ({ url }, headers = {}) => fetch(`${url}/api/v1/outcomes`, posting(request, headers));
  const pay = async () =>
    (await wrapFetchWithPayment(fetch, wallet.x402)(`${first.url}/api/v1/outcomes`, posting(request))).json();
  const sign = async () => paying(await wallet.x402.createPaymentPayload(termsOf(await post(first))));
  const expectPaid = async (runs) =>
    expect([await wallet.balance(), await chain.balanceOf(facilitator.payee), facilitator.calls.settle]).toEqual([
      1000 - runs * PRICE,
      runs * PRICE,
      runs,
    ]);

  try {
    await test.step("VERIFIED is paid for, and its receipt opens and replays with no account", async () => {
      const { verdict, receiptUrl } = await pay();
      expect(verdict).toBe("VERIFIED");
      await expectPaid(1);
      await page.goto(receiptUrl);
      await expect(page.getByRole("main")).toContainText("VERIFIED");
      const receipt = await (await fetch(`${receiptUrl}.json`)).text();
      expect(receipt.toLowerCase()).not.toContain(wallet.address.toLowerCase());
      await writeFile(info.outputPath("receipt.json"), receipt);
      await assay(["rejudge", info.outputPath("receipt.json"), "--keys", `${first.url}/.well-known/jwks.json`]);
    });

    await test.step("UNVERIFIED is not", async () => {
      stand.replies[1] = "6";
      expect((await pay()).verdict).toBe("UNVERIFIED");
      stand.replies[1] = "5";
      await expectPaid(1);
    });

    await test.step("one payment sent to both at once buys one run", async () => {
      const [headers, before] = [await sign(), stand.requests.length];
      const answers = await Promise.all(
        [first, second, first, second].map(async (each) => (await post(each, headers)).json()),
      );
      expect(answers[0].verdict).toBe("VERIFIED");
      expect([answers, stand.requests.length - before]).toEqual([answers.map(() => answers[0]), 2]);
      await expectPaid(2);
    });

    await test.step("both MCP clients are made an offer, and a payment repeats across them", async () => {
      const answers = [];
      let payment: unknown;
      for (const official of CLIENTS) {
        const { client } = await overHttp(official, first.url);
        const call = { name: "resolve_verified_outcome", arguments: request };
        const { isError, content, structuredContent } = await client.callTool(call);
        const offer = JSON.parse(content[0].text);
        expect([isError, offer.type, offer.resource.url]).toEqual([true, "OFFER", `mcp://tool/${call.name}`]);
        expect(structuredContent).toEqual(official.era === "2026" ? offer : undefined);
        payment ??= await wallet.x402.createPaymentPayload(offer);
        const paid = await client.callTool({ ...call, _meta: { "x402/payment": payment } });
        expect([paid.structuredContent.verdict, paid._meta["x402/payment-response"].success]).toEqual([
          "VERIFIED",
          true,
        ]);
        answers.push(paid.structuredContent);
        await client.close();
      }
      expect(answers[1]).toEqual(answers[0]);
      await expectPaid(3);
    });

    await test.step("a process that is killed as the money moves loses neither payment nor result", async () => {
      facilitator.faults.settle = async (real) => {
        const settled = await real();
        await second.stop("SIGKILL");
        return settled;
      };
      const [headers, before] = [await sign(), stand.requests.length];
      await expect(post(second, headers)).rejects.toThrow();
      expect([(await (await post(first, headers)).json()).verdict, stand.requests.length - before]).toEqual([
        "VERIFIED",
        2,
      ]);
      await expectPaid(4);
    });
  } finally {
    await second.stop();
    await first.stop();
    facilitator.close();
    stand.close();
    await chain.stop();
  }
});
