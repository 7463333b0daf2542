import { createConnection } from "./create-connection";
import { deleteConnection } from "./delete-connection";
import { simulateFixtureWrite } from "./fixture";
import { getContract } from "./get-contract";
import { getVerification } from "./get-verification";
import { listConnections } from "./list-connections";
import { listContracts } from "./list-contracts";
import { registerContract } from "./register-contract";
import { verifyEffect } from "./verify-effect";

export const EFFECT_USE_CASES = [
  createConnection,
  listConnections,
  deleteConnection,
  registerContract,
  listContracts,
  getContract,
  verifyEffect,
  getVerification,
  simulateFixtureWrite,
] as const;
