import { createCredential } from "../credentials/create-credential";
import { deleteCredential } from "../credentials/delete-credential";
import { listCredentials } from "../credentials/list-credentials";
import { replaceCredential } from "../credentials/replace-credential";
import { addHost } from "../hosts/add-host";
import { deleteHost } from "../hosts/delete-host";
import { listHosts } from "../hosts/list-hosts";
import { proveHost } from "../hosts/prove-host";
import { updateHost } from "../hosts/update-host";
import { applyMonitors } from "./apply-monitors";
import { createMonitor } from "./create-monitor";
import { deleteMonitor } from "./delete-monitor";
import { exportMonitors } from "./export-monitors";
import { getMonitor } from "./get-monitor";
import { listMonitors } from "./list-monitors";
import { tryMonitor } from "./try-monitor";
import { updateMonitor } from "./update-monitor";

export const MONITOR_USE_CASES = [
  listMonitors,
  createMonitor,
  tryMonitor,
  applyMonitors,
  exportMonitors,
  getMonitor,
  updateMonitor,
  deleteMonitor,
  listCredentials,
  createCredential,
  replaceCredential,
  deleteCredential,
  listHosts,
  addHost,
  proveHost,
  updateHost,
  deleteHost,
] as const;
