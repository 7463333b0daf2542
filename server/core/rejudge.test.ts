import { expect, test } from "vitest";
import { contractWith, gradeApi, json, receiptOf } from "@/e2e/fixtures/site";
import { verifyReceipt } from "@/lib/receipt/verify";
import { canonicalJson } from "./canonical";
import { digestOf } from "./evidence";
import { runGrade } from "./grade/run";
import { rejudge } from "./rejudge";
import { generateSigningKey, signerFrom } from "./signing";

const [issuer, stranger] = [signerFrom(generateSigningKey()), signerFrom(generateSigningKey())];
const KEYS = { keys: [issuer.publicKey] };

const scored = (document = contractWith({ "/a": {} })) =>
  runGrade({ mode: "document", document: { name: "a.json", bytes: Buffer.from(JSON.stringify(document)) } });
const signed = async () => JSON.parse(receiptOf(await scored(), issuer));

async function facts(receipt, keys = KEYS) {
  const { digests, signature, replay } = await rejudge(receipt, keys);
  return [digests.holds, signature.holds, replay.holds];
}

/** What a forger would do after an edit. */
function reseal(receipt, signer) {
  receipt.body.evidenceDigest = digestOf(canonicalJson(receipt.evidence));
  receipt.digest = digestOf(canonicalJson(receipt.body));
  if (signer) receipt.signature = signer.sign(receipt.digest);
  return receipt;
}

test("all three facts hold for a receipt as it was issued, also after the key was rotated", async () => {
  expect(await facts(await signed())).toEqual([true, true, true]);
  expect(await facts(await signed(), { keys: [stranger.publicKey, issuer.publicKey] })).toEqual([true, true, true]);
});

test("changing any one byte of a receipt is noticed", async () => {
  const { evidence, input } = await scored();
  // A short result, so that every position can be tried.
  const text = receiptOf({ evidence, input, result: { grade: "B", score: 80 } }, issuer);
  const holds = async (candidate) => {
    const { digests, signature } = await verifyReceipt(JSON.parse(candidate), KEYS);
    return digests.holds && signature.holds;
  };
  expect(await holds(text)).toBe(true);
  const unnoticed = [];
  for (let at = 0; at < text.length; at++) {
    const changed = text.slice(0, at) + String.fromCharCode(text.charCodeAt(at) ^ 1) + text.slice(at + 1);
    if (await holds(changed).catch(() => false)) unnoticed.push(at);
  }
  expect(unnoticed).toEqual([]);
});

test("a body may be neither left out nor slipped in", async () => {
  expect((await facts({ ...(await signed()), bodies: {} }))[0]).toBe(false);
  const padded = await signed();
  padded.bodies[digestOf("extra")] = btoa("extra");
  expect((await facts(padded))[0]).toBe(false);
});

test("signing again with another key fails, under its own id, the issuer's, or with the key enclosed", async () => {
  const forged = reseal(await signed(), stranger);
  expect(await facts(forged)).toEqual([true, false, true]);
  expect(await facts({ ...forged, signature: { ...forged.signature, kid: issuer.publicKey.kid } })).toEqual([
    true,
    false,
    true,
  ]);
  expect(
    await facts({ ...forged, keys: [stranger.publicKey], signature: { ...forged.signature, jwk: stranger.publicKey } }),
  ).toEqual([true, false, true]);
});

test("a result that the evidence does not give fails the replay, even when the issuer signed it", async () => {
  const receipt = await signed();
  receipt.body.result.grade = "A+";
  expect(await facts(reseal(receipt, issuer))).toEqual([true, true, false]);
});

test("leaving out the exchange that failed does not replay", async () => {
  const { run } = await gradeApi(contractWith({ "/a": {}, "/gone": {} }), { "/a": json({}) });
  const receipt = JSON.parse(receiptOf(run, issuer));
  receipt.evidence = receipt.evidence.filter(({ id }) => !id.includes("/gone"));
  expect(await facts(reseal(receipt, issuer))).toEqual([true, true, false]);
});

test("another judge's receipt, or one checked with no keys, cannot be told, and does not look forged", async () => {
  const older = await signed();
  Object.assign(older.body, { judge: "0", result: { grade: "A" } });
  expect(await facts(reseal(older, issuer))).toEqual([true, true, null]);
  expect((await rejudge(await signed())).signature.holds).toBeNull();
});

test("text that is not well-formed Unicode is receipted and replays", async () => {
  const run = await scored(contractWith({ "/a\ud800": { summary: "\udc00", tags: ["\ud83d"] } }));
  expect(await facts(JSON.parse(receiptOf(run, issuer)))).toEqual([true, true, true]);
});
