import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { changed, down, graded, up } from "@/e2e/fixtures/readings";
import { alertRulesSchema, settingsOf } from "@/lib/alerts/rules";
import { driftSince, type Shapes } from "../../core/changes/shapes";
import { afterClosing, isOpen, step } from "./machine";

const DAY = 86_400;
const SEEDED = { seed: 4, numRuns: 300 };
const unsure = up({ status: "inconclusive" });
const endingOnDay = (day) => up({ certificateExpiresAt: new Date(day * DAY * 1000).toISOString() });

/** A rule's name in place of a reading accepts its incident. The state goes through JSON, as it does when stored. */
function play(readings, rules = {}, every = 30) {
  const settings = settingsOf(alertRulesSchema.parse(rules), every);
  let state = {};
  const transitions = readings.flatMap((reading, index) => {
    if (typeof reading === "string") {
      state = afterClosing(state, reading, "accepted");
      return [];
    }
    const next = step(state, settings, reading, new Date(index * every * 1000));
    state = JSON.parse(JSON.stringify(next.state));
    return next.transitions.map((transition) => ({ ...transition, index }));
  });
  return { state, transitions, told: transitions.map(({ index, type, reason }) => `${index} ${reason ?? type}`) };
}

const statuses = (text) => [...text].map((letter) => ({ u: up(), d: down(), i: unsure })[letter]);
const scores = (...all) => all.map((score) => (typeof score === "number" ? graded(score) : score));

test("a monitor that has had no verdict for an hour says so, once, and one unclear run does not", () => {
  expect(play(statuses("uiiiiiiu"), {}, 900).told).toEqual(["5 opened", "7 recovered"]);
  expect(play(statuses("iuiuiu"), {}, DAY).told).toEqual([]);
});

describe("failing", () => {
  test.each([
    ["uduudu", []],
    ["udd", ["2 opened"]],
    ["dudududu", ["2 opened"]],
    ["ddddduu", ["1 opened", "6 recovered"]],
    ["diiidiuiiu", ["4 opened", "9 recovered"]],
    ["dduud", ["1 opened", "3 recovered"]],
  ])("%s", (runs, told) => expect(play(statuses(runs)).told).toEqual(told));

  test("a daily monitor does not wait a day for a second failure", () => {
    expect(play(statuses("ud"), {}, DAY).told).toEqual(["1 opened"]);
  });

  test("failures from before a recovery do not reopen it", () => {
    expect(play(statuses("ddduud"), { failing: { failures: 3, of: 10 } }).told).toEqual(["2 opened", "4 recovered"]);
  });

  test("a rule that could never fire is refused", () => {
    expect(alertRulesSchema.safeParse({ failing: { failures: 4, of: 3 } }).success).toBe(false);
  });
});

describe("regression", () => {
  const LOST = [{ type: "check-lost", text: "It now fails." }];
  const clouded = (score, changes = []) => ({ ...graded(score, { partial: true }), changes });

  test.each([
    ["a drop, at once", scores(88, 80), ["1 opened"]],
    ["a slow slide", scores(88, 87, 86, 85), ["3 opened"]],
    ["a letter lost by a tenth", scores(90, 89.9), ["1 opened"]],
    ["a cap", scores(88, graded(88, { letter: "C" })), ["1 opened"]],
    ["a cap lifted at a lower score", scores(graded(95, { letter: "C" }), 88), []],
    ["a partial grade", scores(88, graded(50, { partial: true }), 88), []],
    ["a partial first grade", scores(graded(99, { partial: true }), 80), []],
    ["partial grades that waver", [90, 70, 90, 70].map((score) => clouded(score)), []],
    [
      "a check lost by an API that is always partial",
      [clouded(90), clouded(80, LOST), clouded(70), clouded(90), clouded(90)],
      ["1 opened", "4 recovered"],
    ],
    ["a new rubric", scores(88, graded(60, { rubric: "2" }), graded(60, { rubric: "2" })), []],
    ["a new rubric, when open", scores(88, 80, graded(80, { rubric: "2" })), ["1 opened", "2 rubric"]],
    ["a second fall", scores(88, 80, 80, 76), ["1 opened", "3 updated"]],
    ["recovery", scores(88, 80, 88, 80, 88, 88), ["1 opened", "5 recovered"]],
    ["an accepted fall", scores(88, 80, "regression", 80, 76, 80, 80), ["1 opened", "4 opened", "6 recovered"]],
  ])("%s", (_name, readings, told) => expect(play(readings).told).toEqual(told));

  test("a score that wavers below the baseline is told once", () => {
    expect(play(scores(95, 80, 84, 80, 84, 80)).told).toEqual(["1 opened"]);
  });

  test("a grade that stays low for 30 days becomes the baseline", () => {
    expect(play(scores(88, ...Array(40).fill(80)), {}, DAY).told).toEqual(["1 opened", "31 settled"]);
  });
});

describe("changes", () => {
  const [a, b] = [changed("shape", "`a` is gone."), changed("shape", "`b` is gone.")];

  test("a different change is told, and a repeated one is not", () => {
    expect(play([a, up(), b, a, b]).told).toEqual(["0 opened", "2 updated"]);
  });

  test("one that stands stays open for 30 days, and the next opens another", () => {
    expect(play([a, ...Array(30).fill(up()), a], {}, DAY).told).toEqual(["0 opened", "30 settled", "31 opened"]);
  });

  function replies(...bodies) {
    let known: Shapes | undefined;
    return bodies.map((body) => {
      if (body === "drift") return body;
      const { shapes, drifts } = driftSince(known, body);
      known = shapes;
      return up({ changes: drifts });
    });
  }
  const [right, wrong] = [
    { id: 1, n: 1 },
    { id: "1", n: 1 },
  ];

  test.each([
    ["a type that is put back recovers", [right, wrong, wrong, right, right], ["1 opened", "4 recovered"]],
    ["so does a field", [right, { id: 1 }, right, right], ["1 opened", "3 recovered"]],
    ["unless it returns as another type", [right, { n: 1 }, wrong, wrong, wrong], ["1 opened", "2 updated"]],
    [
      "and a type that went by way of a third",
      [right, wrong, { ...right, id: [] }, right, right],
      ["1 opened", "2 updated", "4 recovered"],
    ],
    [
      "and a list that is mended item by item",
      [[right], [wrong], [wrong, right], [right], [right]],
      ["1 opened", "4 recovered"],
    ],
    [
      "going back on an accepted type is a drift",
      [right, wrong, "drift", right, wrong, wrong],
      ["1 opened", "3 opened", "5 recovered"],
    ],
    ["an accepted field's return is none", [right, { id: 1 }, "drift", right], ["1 opened"]],
    [
      "a second break recovers after a calm",
      [right, wrong, right, right, wrong, ...Array(22).fill(right)],
      ["1 opened", "3 recovered", "4 opened", "26 recovered"],
    ],
    ["but not while another change stands", [right, { id: "1" }, { id: 1 }, { id: 1 }, { id: 1 }], ["1 opened"]],
    [
      "a type that keeps flipping pages twice at most",
      Array(6).fill([right, right, wrong]).flat(),
      ["2 opened", "4 recovered", "5 opened"],
    ],
  ])("%s", (_name, bodies, told) => expect(play(replies(...bodies)).told).toEqual(told));

  test("a type that is put back during a pause opens nothing on resuming", () => {
    const [, broken, mended] = replies(right, wrong, right);
    const paused = afterClosing(play([broken]).state, "drift", "paused");
    expect(step(paused, settingsOf({}, 30), mended, new Date(3 * DAY * 1000)).transitions).toEqual([]);
  });

  test("a compatible change is no incident", () => {
    expect(play([changed("contract", "New."), changed("breaking", "Gone.")]).told).toEqual(["1 opened"]);
  });
});

describe("certificate", () => {
  test("warns a week ahead, and recovers on renewal", () => {
    const readings = [...Array(5).fill(endingOnDay(10)), endingOnDay(90), endingOnDay(90)];
    expect(play(readings, {}, DAY).told).toEqual(["4 opened", "6 recovered"]);
  });

  test("an accepted one is not told again", () => {
    expect(play([endingOnDay(5), "certificate", endingOnDay(5)], {}, DAY).told).toEqual(["0 opened"]);
  });

  test("six-day certificates are left alone once one was seen to be renewed, until a renewal is missed", () => {
    const ends = [6, 6, 6, 9, 9, 9, 12, 12, 12, 12, 12, 12];
    expect(play(ends.map(endingOnDay), {}, DAY).told).toEqual(["0 opened", "4 recovered", "11 opened"]);
  });
});

describe("for any runs", () => {
  const reading = fc.oneof(
    fc.constantFrom(up(), down(), unsure, up({ ms: 900 }), endingOnDay(3), endingOnDay(300)),
    fc.integer({ min: 40, max: 100 }).map((score) => graded(score)),
    fc.tuple(fc.constantFrom("shape", "breaking"), fc.constantFrom("a", "b", "c")).map((each) => changed(...each)),
  );
  const readings = fc.array(reading, { maxLength: 80, size: "max" });
  const rules = { latency: { p95Ms: 500 } };

  test("each rule opens, updates and closes in turn, and says why", () => {
    fc.assert(
      fc.property(readings, fc.constantFrom(30, 3600, DAY), (all, every) => {
        const { transitions, state } = play(all, rules, every);
        const open = new Set();
        for (const { rule, type, lines } of transitions) {
          expect(open.has(rule)).toBe(type !== "opened");
          expect(lines.length).toBeGreaterThan(0);
          if (type === "closed") open.delete(rule);
          else open.add(rule);
        }
        expect(
          Object.keys(state)
            .filter((rule) => isOpen(state, rule))
            .sort(),
        ).toEqual([...open].sort());
        expect(JSON.stringify(state).length).toBeLessThan(600);
      }),
      SEEDED,
    );
  });

  test("an inconclusive run changes nothing for any other rule, whatever it holds", () => {
    const others = { ...rules, unchecked: false };
    fc.assert(
      fc.property(readings, reading, (all, last) => {
        const { state, told } = play(all, others);
        expect(play([...all, { ...last, status: "inconclusive" }], others)).toMatchObject({ state, told });
      }),
      SEEDED,
    );
  });

  test("a healthy API ends with nothing open", () => {
    const healthy = Array(32).fill({ ...graded(100), certificateExpiresAt: "2100-01-01T00:00:00Z" });
    fc.assert(
      fc.property(readings, (all) => {
        expect(play([...all, ...healthy], rules, DAY).state).toEqual({
          regression: { memory: { rubric: "1", baseline: ["A+", 100] } },
        });
      }),
      SEEDED,
    );
  });

  test("failing first opens at the run that makes N of the last M", () => {
    const runs = fc.array(fc.boolean(), { maxLength: 40, size: "max" });
    fc.assert(
      fc.property(runs, fc.integer({ min: 1, max: 5 }), fc.nat(5), (bad, failures, spare) => {
        const of = failures + spare;
        const due = bad.findIndex(
          (_, at) => bad.slice(Math.max(0, at + 1 - of), at + 1).filter(Boolean).length >= failures,
        );
        const { transitions } = play(
          bad.map((each) => (each ? down() : up())),
          { failing: { failures, of } },
        );
        expect(transitions[0]?.index ?? -1).toBe(due);
      }),
      SEEDED,
    );
  });

  test("latency first opens when the sorted window's p95 is over the limit", () => {
    const times = fc.array(fc.integer({ min: 1, max: 530 }), { maxLength: 150, size: "max" });
    fc.assert(
      fc.property(times, fc.integer({ min: 20, max: 100 }), (all, of) => {
        const padded = [...Array(of - 1).fill(0), ...all];
        const p95 = (at) => padded.slice(at, at + of).sort((a, b) => a - b)[Math.ceil((of * 95) / 100) - 1];
        const { transitions } = play(
          all.map((ms) => up({ ms })),
          { latency: { p95Ms: 500, of } },
        );
        expect(transitions[0]?.index ?? -1).toBe(all.findIndex((_, at) => p95(at) > 500));
      }),
      SEEDED,
    );
  });
});
