import { pass } from "../../check";
import { missingFrom, siteCheck } from "../../live-check";
import { contentOf } from "../../site/files";

export const attestation = siteCheck({
  id: "attestation",
  category: "discovery",
  // One vendor's convention never lowers the letter.
  weight: 0,
  ax: 10,
  title: "Declares how agents prove who they are",
  expected: "The card or icp.json declares an attestation or identity ladder with at least one rung.",
  why: "An agent can see what more access it would get for a stronger identity.",
  fix: 'Add `"attestationLadder": [{ "rung": "anonymous", "durability": "ephemeral" }, …]` to your card.',
  judge({ cards, card, icp }) {
    if (cards.some(({ attested }) => attested)) return pass("The card declares a ladder.", card.reply.exchange);
    if (contentOf(icp)?.attested) return pass("icp.json declares a ladder.", icp.reply.exchange);
    return missingFrom([card, icp], "Neither a card nor icp.json declares a ladder.");
  },
});
