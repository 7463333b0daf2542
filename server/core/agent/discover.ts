import { clip } from "@/lib/clip";
import { Problem } from "@/lib/errors";
import { Evidence } from "../evidence";
import { inquire } from "../grade/observe";
import { addressFor, requireAdmitted, withTransportTo } from "../grade/reach";
import { searchForContract } from "../grade/site/contract-search";
import type { File } from "../grade/site/files";
import type { Inquiry } from "../grade/site/inquiry";
import { findMcpServer } from "../grade/site/mcp";
import { silenceOf } from "../grade/site/site";
import { knock, readSurfaces } from "../grade/site/surfaces";

const RESERVE = 14;
const TOOLS_NAMED = 30;
const MAX_TEXT = 200;

const surfaceOf = (name: string, file: File<unknown>) => ({
  name,
  url: clip(file.reply.asked, MAX_TEXT),
  state: file.state,
  reason: file.state === "found" ? undefined : clip(file.reason, MAX_TEXT),
});

function look(inquiry: Inquiry, target: string) {
  const door = knock(inquiry, target, 0);
  if (inquiry.waiting) return undefined;
  const silence = silenceOf(inquiry.replies);
  if (silence) return silence;
  const { found, looks } = searchForContract(inquiry, door, RESERVE);
  if (inquiry.waiting) return undefined;
  const surfaces = readSurfaces(door);
  const mcp = findMcpServer(inquiry, surfaces, { credentialed: false, lastResort: !found });
  const doubt = looks.find((each) => each.doubt)?.doubt;
  return {
    target,
    surfaces: [
      surfaceOf("llms.txt", surfaces.llms),
      surfaceOf("capability card", surfaces.card),
      surfaceOf("API catalog", surfaces.apiCatalog),
      surfaceOf("icp.json", surfaces.icp),
    ],
    contract: found
      ? {
          url: clip(found.reply.asked),
          dialect: found.contract.dialect,
          title: found.contract.title && clip(found.contract.title, MAX_TEXT),
          operations: found.contract.operations.length,
        }
      : null,
    note: found
      ? undefined
      : doubt
        ? `A contract may have been missed: ${clip(doubt, MAX_TEXT)}`
        : `No contract is at any of the ${looks.length} places tried.`,
    mcp: mcp
      ? {
          url: clip(mcp.url),
          revision: mcp.session?.revision && clip(mcp.session.revision, 40),
          needsAuthorization: mcp.authorization !== undefined,
          tools: mcp.operations.slice(0, TOOLS_NAMED).map(({ path }) => clip(path, 64)),
          toolCount: mcp.operations.length,
        }
      : null,
  };
}

/** What a host publishes for agents. It calls none of the API's operations. */
export const discover = ({ target: typed }: { target: string }, allow: string[]) =>
  withTransportTo(typed, allow, async (transport, address) => {
    const target = await addressFor(address, transport);
    const evidence = new Evidence();
    const seen = await inquire(evidence, transport.open({ evidence }), (inquiry) => look(inquiry, target));
    requireAdmitted(evidence);
    if (typeof seen !== "object") throw new Problem("unreachable", seen ?? `${target} did not answer.`);
    return seen;
  });
