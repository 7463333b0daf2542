import { type Address, BaseError, createPublicClient, http, isAddressEqual, parseAbi, parseEventLogs } from "viem";
import type { Finding, Payment } from "./payment";

const abi = parseAbi([
  "function authorizationState(address authorizer, bytes32 nonce) view returns (bool)",
  "event AuthorizationUsed(address indexed authorizer, bytes32 indexed nonce)",
  "event AuthorizationCanceled(address indexed authorizer, bytes32 indexed nonce)",
  "event Transfer(address indexed from, address indexed to, uint256 value)",
]);

/** Nodes refuse long ranges, and a transfer is nearly always in the first. */
const BLOCKS_AT_ONCE = 500n;
const MOST_RANGES = 200n;

/** Only reads, and only from this address. */
export function openChain(rpcUrl: string) {
  const client = createPublicClient({
    transport: http(rpcUrl, { timeout: 5000, retryCount: 0 }),
    ccipRead: false,
    cacheTime: 0,
  });

  async function spentOn({ accepted, payload }: Payment, first: bigint, last: bigint): Promise<Finding> {
    const { from, to, value, nonce } = payload.authorization;
    const address = accepted.asset as Address;
    for (let fromBlock = first; fromBlock <= last; fromBlock += BLOCKS_AT_ONCE) {
      const toBlock = fromBlock + BLOCKS_AT_ONCE > last ? last : fromBlock + BLOCKS_AT_ONCE - 1n;
      const search = { address, abi, args: { authorizer: from, nonce }, fromBlock, toBlock };
      const [used] = await client.getContractEvents({ ...search, eventName: "AuthorizationUsed" });
      if (used) {
        // The payer may have signed another transfer with the same nonce.
        const { logs } = await client.getTransactionReceipt({ hash: used.transactionHash });
        const transfers = parseEventLogs({
          abi,
          logs,
          eventName: "Transfer",
          args: { from, to, value: BigInt(value) },
        });
        return transfers.some((log) => isAddressEqual(log.address, address))
          ? { is: "paid", transaction: used.transactionHash }
          : { is: "void", reason: "its nonce was spent on another transfer" };
      }
      const [cancelled] = await client.getContractEvents({ ...search, eventName: "AuthorizationCanceled" });
      if (cancelled) return { is: "void", reason: "the payer cancelled it" };
    }
    return { is: "unknown", reason: "the node has no event of the nonce being spent" };
  }

  async function find(payment: Payment, fromBlock: string | null): Promise<Finding> {
    const { network, asset } = payment.accepted;
    const { from, nonce, validBefore } = payment.payload.authorization;
    const [chainId, { number, timestamp }] = await Promise.all([client.getChainId(), client.getBlock()]);
    if (network !== `eip155:${chainId}`) return { is: "unknown", reason: `X402_RPC_URL is not a node of ${network}` };
    const isSpent = await client.readContract({
      address: asset as Address,
      abi,
      functionName: "authorizationState",
      args: [from, nonce],
      blockNumber: number,
    });
    if (!isSpent)
      return timestamp < BigInt(validBefore) ? { is: "unspent" } : { is: "void", reason: "it expired unspent" };
    const reach = BLOCKS_AT_ONCE * MOST_RANGES;
    const first = fromBlock === null ? (number > reach ? number - reach : 0n) : BigInt(fromBlock);
    return spentOn(payment, first, first + reach < number ? first + reach : number);
  }

  return {
    /** Null when the node does not answer: it only shortens a later search. */
    height: (): Promise<string | null> => client.getBlockNumber().then(String, () => null),
    find: (payment: Payment, fromBlock: string | null): Promise<Finding> =>
      // The whole message would repeat the node's address, which often holds a key.
      find(payment, fromBlock).catch((error) => {
        if (error instanceof BaseError) return { is: "unknown", reason: error.shortMessage };
        throw error;
      }),
  };
}
