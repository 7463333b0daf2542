import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chownSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { query } from "@/e2e/support/database";
import { removeDataDir, temporaryDataDir } from "@/e2e/support/temporary-folder";
import { accountFor, defaultAccount, isRoot } from "./account";
import { postmasterOf, stopPostmaster } from "./postmaster";
import { clusterFolder, startPrivatePostgres } from "./private-cluster";

// The parent is owner-only, like root's home, and the path is too long for a socket.
const parent = temporaryDataDir();
const dataDir = join(parent, `Application Support, 100% "é" ${"x".repeat(100)}`);
const folder = clusterFolder(dataDir);
const pidFile = join(folder, "postmaster.pid");
const abandonedDraft = `${folder}.draft-99999999-abcdef`;

async function start() {
  const postgres = await startPrivatePostgres(dataDir);
  onTestFinished(postgres.stop);
  return postgres;
}
const expectData = async ({ url }) => expect(await query(url, "table kept")).toEqual([{ word: "naïve ✓" }]);

afterAll(async () => {
  await stopPostmaster(folder);
  await removeDataDir(parent);
});

describe("a private cluster", () => {
  beforeAll(async () => {
    mkdirSync(abandonedDraft, { recursive: true });
    writeFileSync(join(abandonedDraft, "PG_VERSION"), "15\n");
    const [first, second] = await Promise.all([startPrivatePostgres(dataDir), startPrivatePostgres(dataDir)]);
    await query(first.url, "create table kept (word text)");
    await query(second.url, "insert into kept values ('naïve ✓')");
    await Promise.all([first.stop(), second.stop()]);
  });

  it("is made once and stopped once by simultaneous first users, after an interrupted initdb", () => {
    expect(readdirSync(dataDir).sort()).toEqual(["postgres", "postgres.log"]);
    expect(existsSync(pidFile)).toBe(false);
  });

  it("is UTF-8, off TCP and closed to other users", async () => {
    const { url } = await start();
    const settings =
      "select current_setting('server_encoding') as encoding, current_setting('listen_addresses') as tcp";
    expect(await query(url, settings)).toEqual([{ encoding: "UTF8", tcp: "" }]);
    for (const path of [parent, folder, join(folder, ".s.PGSQL.5432")]) expect(statSync(path).mode & 0o777).toBe(0o700);
  });

  it("runs until its last user stops", async () => {
    const [first, second, third] = [await start(), await start(), await start()];
    const pid = postmasterOf(folder);
    await first.stop();
    await third.stop();
    await expectData(second);
    expect(postmasterOf(folder)).toBe(pid);
    await second.stop();
    expect(existsSync(pidFile)).toBe(false);
  });

  it("serves a newcomer that arrives as the last user leaves", async () => {
    const leaving = await start();
    const [, arriving] = await Promise.all([leaving.stop(), start()]);
    await expectData(arriving);
  });

  it("is adopted after its user is killed, and then stopped", async () => {
    const script = `await (await import("@/server/runtime/postgres/private-cluster")).startPrivatePostgres(process.argv[1])
      .then(({ url }) => console.log(url))`;
    const user = spawn(process.execPath, ["--import=tsx", "--input-type=module", "-e", script, dataDir]);
    const [url] = await once(user.stdout, "data");
    onTestFinished(() => rmSync(dirname(new URL(url).searchParams.get("host")), { recursive: true }));
    const pid = postmasterOf(folder);
    user.kill("SIGKILL");
    await once(user, "exit");

    const heir = await start();
    expect(pid).toBeDefined();
    expect(postmasterOf(folder)).toBe(pid);
    await heir.stop();
    expect(existsSync(pidFile)).toBe(false);
  });

  it("comes back with its data when the server is killed", async () => {
    const postgres = await start();
    const pid = postmasterOf(folder);
    process.kill(pid, "SIGKILL");
    await vi.waitFor(() => expectData(postgres), { timeout: 20_000 });
    expect(postmasterOf(folder)).not.toBe(pid);
  });

  it("starts over a pid file that names another program, and leaves that program alone", async () => {
    const bystander = spawn("cat", { ...accountFor(folder), cwd: "/" });
    onTestFinished(() => void bystander.kill());
    for (const file of [pidFile, join(folder, ".s.PGSQL.5432.lock")]) writeFileSync(file, `${bystander.pid}\n`);
    const postgres = await start();
    await expectData(postgres);
    await postgres.stop();
    expect([bystander.exitCode, bystander.signalCode]).toEqual([null, null]);
  });

  it("starts over a pid file that a power cut left empty", async () => {
    writeFileSync(pidFile, "");
    utimesSync(pidFile, 0, 0);
    await expectData(await start());
  });
});

describe.runIf(isRoot())("root in another user's data folder", () => {
  async function ownersAfterUse(uid) {
    const theirs = join(parent, `user-${uid}`);
    mkdirSync(theirs);
    chownSync(theirs, uid, uid);
    await (await startPrivatePostgres(theirs)).stop();
    return ["postgres", "postgres.log"].map((name) => statSync(join(theirs, name)).uid);
  }

  it("leaves everything to that user", async () => {
    expect(await ownersAfterUse(1)).toEqual([1, 1]);
  });

  it("works where that user has no name, as on a container's volume", async () => {
    expect(await ownersAfterUse(54_321)).toEqual([defaultAccount().uid, 54_321]);
  });
});

describe("a data folder that cannot be opened", () => {
  function dataDirWith(name, file, content) {
    mkdirSync(join(parent, name, "postgres"), { recursive: true });
    writeFileSync(join(parent, name, "postgres", file), content);
    return join(parent, name);
  }

  it("gets the upgrade step and stays untouched when it is from another major version", async () => {
    const old = dataDirWith("old", "PG_VERSION", "11\n");
    const before = statSync(clusterFolder(old));
    await expect(startPrivatePostgres(old)).rejects.toThrow(/from PostgreSQL 11 but \d+ is installed.*pg_upgrade/);
    expect(readdirSync(old, { recursive: true })).toEqual(["postgres", "postgres/PG_VERSION"]);
    expect(statSync(clusterFolder(old)).ctimeMs).toBe(before.ctimeMs);
  });

  it("is never overwritten", async () => {
    const damaged = dataDirWith("damaged", "base", "rows");
    await expect(startPrivatePostgres(damaged)).rejects.toThrow(/holds files but no PostgreSQL database/);
    expect(readFileSync(join(clusterFolder(damaged), "base"), "utf8")).toBe("rows");
  });

  it("is named when it is a file", async () => {
    writeFileSync(join(parent, "file"), "");
    await expect(startPrivatePostgres(join(parent, "file"))).rejects.toMatchObject({
      name: "Problem",
      message: expect.stringContaining(`${join(parent, "file")} cannot be used`),
    });
  });
});
