import { createElement, Fragment } from "react";

/** A sentence whose `backticked` parts are set as code. Nothing else in it is markup. */
export function Ticked({ children }: { children: string }) {
  const parts = children
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 === 1 ? createElement("code", { className: "inline-code" }, part) : part));
  return createElement(Fragment, null, ...parts);
}
