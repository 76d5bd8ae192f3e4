// Making reports, opening them in Chromium, and reading the same figures from the page and from the CSV.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

const build = process.env.APDKIT_BUILD_DIR ?? "";

const run = (program: string, ...words: (string | number)[]): Buffer =>
  execFileSync(program, words.map(String), { maxBuffer: 1 << 30, stdio: ["ignore", "pipe", "pipe"] });

export interface Report {
  capture: string;
  url: string;
  bytes: number;
}

export function importCapture(capture: string, ...options: string[]): Report {
  run(`${build}/bin/apd`, "import", capture, "-o", `${capture}-report`, ...options);
  const path = resolve(`${capture}-report/report.html`);
  return { capture, url: pathToFileURL(path).href, bytes: statSync(path).size };
}

export function madeUpReport(samples: number, threads: number, functions: number): Report {
  const capture = `made-up-${samples}-${threads}-${functions}.apd`;
  writeFileSync(capture, run(`${build}/tests/made_up_capture`, samples, threads, functions));
  return importCapture(capture);
}

export type Row = Record<string, string>;

/** Without the apostrophe that keeps a spreadsheet from running a cell. */
export function csv({ capture }: Report, view: string, ...filter: string[]): Row[] {
  const text = run(`${build}/bin/apd`, "report", capture, "--view", view, "--format", "csv", ...filter).toString();
  const cellsOf = (line: string) =>
    [...line.matchAll(/(?:^|,)(?:"((?:[^"]|"")*)"|([^,]*))/g)].map((cell) =>
      (cell.at(1)?.replaceAll('""', '"') ?? cell[2]).replace(/^'/, ""),
    );
  const [names, ...rows] = text.trim().split(/\r?\n/).map(cellsOf);
  return rows.map((cells) => Object.fromEntries(names.map((name, index) => [name, cells[index]])));
}

export const browser = await chromium.launch({
  executablePath: process.env.APDKIT_CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});

/** Any error, dialog, broken policy or request fails the test. */
export async function withPage(
  report: Report,
  use: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, offline: true, ...options });
  context.setDefaultTimeout(120_000);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url() !== report.url && faults.push(request.url()));
  try {
    await page.goto(report.url);
    if (options.javaScriptEnabled !== false) await page.locator("#panel-functions").waitFor();
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/** The rows that the open table has made, with each cell's figure or else its text. */
export const shownRows = (page: Page): Promise<Row[]> =>
  page.$$eval(".panel:not([hidden]) [data-row]", (rows) =>
    rows.map((row) =>
      Object.fromEntries(
        [...row.querySelectorAll("td")].map(({ dataset, textContent }) => [
          dataset.column ?? "",
          dataset.value ?? textContent,
        ]),
      ),
    ),
  );

export const shownTotal = async (page: Page, name: string): Promise<number> =>
  Number(await page.getAttribute(`#totals [data-name="${name}"]`, "data-value"));

export async function selectTime(page: Page, from: number | string, to: number | string): Promise<void> {
  for (const [field, value] of [
    ["#from", from],
    ["#to", to],
  ] as const) {
    await page.fill(field, String(value));
    await page.press(field, "Enter");
  }
}

/** The options of apd that select the time that the page does. */
export const timeFilter = async (page: Page): Promise<string[]> => [
  `--from=${await page.inputValue("#from")}s`,
  `--to=${await page.inputValue("#to")}s`,
];

export function assertClose(got: number, wanted: number, slack: number, what: string): void {
  assert.ok(Math.abs(got - wanted) <= slack, `${what} is ${got} in the page and ${wanted} in the CSV`);
}
