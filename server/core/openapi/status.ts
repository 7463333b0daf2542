import type { Response } from "./model";

export const isSuccess = ({ status }: Response): boolean => status >= "1" && status < "4";
