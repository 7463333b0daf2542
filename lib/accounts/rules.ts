export const PASSWORD_LENGTH = { least: 10, most: 256 };

export const ROLES = ["owner", "member"] as const;
export type Role = (typeof ROLES)[number];

export const SESSION_DAYS = 30;
export const INVITATION_DAYS = 7;
