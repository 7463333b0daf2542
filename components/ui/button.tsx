import type { ComponentProps } from "react";
import { cx } from "./cx";

const VARIANTS = {
  primary: "border-ink bg-ink text-paper hover:bg-ink/85",
  secondary: "border-edge/60 bg-surface hover:border-edge hover:bg-sunken",
  quiet: "border-transparent text-muted hover:bg-ink/6 hover:text-ink",
  danger: "border-bad text-bad hover:bg-bad-wash",
};

const SIZES = { sm: "min-h-8 px-2.5 text-xs", md: "min-h-10 px-4 text-sm", lg: "min-h-13 px-6 text-base" };

export interface ButtonLook {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  className?: string;
}

const classOf = ({ variant = "secondary", size = "md", className }: ButtonLook) =>
  cx("button", VARIANTS[variant], SIZES[size], className);

export function Button({ variant, size, className, ...rest }: ButtonLook & ComponentProps<"button">) {
  return <button type="button" className={classOf({ variant, size, className })} {...rest} />;
}

export function ButtonLink({ variant, size, className, ...rest }: ButtonLook & ComponentProps<"a">) {
  return <a className={classOf({ variant, size, className })} {...rest} />;
}
