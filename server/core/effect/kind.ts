import type { EffectInput, EffectResult } from "@/lib/effect/result";
import type { Kind } from "../kind";
import { judgeEffect } from "./judge";

export const effectKind: Kind<EffectInput, EffectResult> = { name: "effect", version: "1", judge: judgeEffect };
