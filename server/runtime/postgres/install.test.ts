import { describe, expect, it, vi } from "vitest";
import { installProgram, postgresPackages } from "./install";

function machineWith(programs, { root = false, answer = undefined, works = true } = {}) {
  const confirm = answer === undefined ? undefined : vi.fn(async () => answer);
  return { root, confirm, has: (program) => programs.includes(program), run: vi.fn(() => works) };
}
const install = (machine) => installProgram("PostgreSQL", postgresPackages(), machine);

describe("installing PostgreSQL", () => {
  it("goes ahead unasked as root without a terminal", async () => {
    const machine = machineWith(["apt-get", "brew", "conda"], { root: true });
    await install(machine);
    expect(machine.run).toHaveBeenCalledExactlyOnceWith("apt-get update && apt-get install -y postgresql");
  });

  it.each([true, false])("asks first in a terminal (root: %s)", async (root) => {
    const refusing = machineWith(["dnf"], { root, answer: false });
    await expect(install(refusing)).rejects.toThrow("dnf install -y postgresql-server");
    expect(refusing.run).not.toHaveBeenCalled();

    const agreeing = machineWith(["dnf"], { root, answer: true });
    await install(agreeing);
    expect(agreeing.confirm).toHaveBeenCalledWith(expect.stringContaining(agreeing.run.mock.calls[0][0]));
  });

  it.each([
    [["apt-get"], "sudo apt-get update && sudo apt-get install -y postgresql"],
    [["apt-get", "brew"], "brew install postgresql@17"],
    [["apt-get", "micromamba"], "micromamba create -y --override-channels -c conda-forge -p "],
  ])("otherwise names the line to run with %j", async (programs, line) => {
    const machine = machineWith(programs);
    await expect(install(machine)).rejects.toThrow(`install it with: ${line}`);
    expect(machine.run).not.toHaveBeenCalled();
  });

  it("says so when it cannot", async () => {
    await expect(install(machineWith([], { root: true }))).rejects.toThrow("no known package manager");
    await expect(install(machineWith(["apk"], { root: true, works: false }))).rejects.toThrow("could not be installed");
  });
});
