import { documentCheck, inconclusive, passUnless } from "../../check";

export const refsResolve = documentCheck({
  id: "refs-resolve",
  category: "schemas",
  weight: 1,
  title: "References resolve",
  expected: "Every `$ref` points at something that exists.",
  why: "What a broken reference stands for is lost to every reader, and many tools stop at the first one.",
  fix: "Correct the `$ref`, or add what it points at.",
  judge(contract) {
    const broken = contract.brokenReferences();
    const missing = broken.filter(({ cause }) => cause === "missing");
    const [unread] = broken;
    if (missing.length === 0 && unread) return inconclusive(unread.message);
    return passUnless(missing.map(({ message, node }) => ({ message, node })));
  },
});
