import { acceptInvitation, getInvitation } from "./accept-invitation";
import { changePassword } from "./change-password";
import { confirmAddress, requestConfirmation } from "./confirm-address";
import { deleteAccount } from "./delete-account";
import { exportAccount } from "./export-account";
import { getAccount } from "./get-account";
import { inviteMember, listInvitations, revokeInvitation } from "./invite-member";
import { createKey, listKeys, revokeKey } from "./manage-keys";
import { leaveWorkspace, listMembers, removeMember, setMemberRole } from "./manage-members";
import { listSessions, revokeSessions } from "./manage-sessions";
import { renameWorkspace, switchWorkspace } from "./manage-workspace";
import { getReset, requestReset, resetPassword } from "./reset-password";
import { signUp } from "./sign-up";

export const ACCOUNT_USE_CASES = [
  signUp,
  requestConfirmation,
  confirmAddress,
  requestReset,
  getReset,
  resetPassword,
  changePassword,
  getAccount,
  exportAccount,
  deleteAccount,
  listSessions,
  revokeSessions,
  switchWorkspace,
  renameWorkspace,
  leaveWorkspace,
  listMembers,
  setMemberRole,
  removeMember,
  inviteMember,
  listInvitations,
  revokeInvitation,
  getInvitation,
  acceptInvitation,
  createKey,
  listKeys,
  revokeKey,
] as const;
