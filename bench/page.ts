// page.ts CHROMIUM REPORT...: prints a line for each report.html, with the wall milliseconds that it takes to open and
// the most that a selection takes in the functions, the call tree or the flame graph. Each runs until it is drawn.
import { pathToFileURL } from "node:url";
import { chromium, type Page } from "playwright-core";

/** Narrows the time or picks the first thread, or with neither only waits. Gives the page's clock before and after. */
const act = (page: Page, action?: "narrow" | "pick"): Promise<number[]> =>
  page.evaluate(async (wanted) => {
    const before = performance.now();
    const to = document.querySelector<HTMLInputElement>("#to");
    if (wanted === "pick") document.querySelector<HTMLElement>("[data-lane]")?.click();
    if (wanted === "narrow" && to) {
      to.value = String(0.9 * Number(to.value));
      to.dispatchEvent(new Event("change"));
    }
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    return [before, performance.now()];
  }, action);

async function slowestSelectionMs(page: Page): Promise<number> {
  let slowest = 0;
  for (const tab of ["1", "2", "3"]) {
    await page.keyboard.press("Escape");
    await page.keyboard.press(tab);
    await act(page);
    for (const action of ["narrow", "narrow", "pick"] as const) {
      const [before, after] = await act(page, action);
      slowest = Math.max(slowest, after - before);
    }
  }
  return slowest;
}

const [executablePath, ...reports] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
for (const report of reports) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, offline: true });
  await page.goto(pathToFileURL(report).href);
  await page.waitForFunction(() => performance.getEntriesByName("ready").length > 0);
  const [, openMs] = await act(page);
  console.log(openMs, await slowestSelectionMs(page));
  await page.close();
}
await browser.close();
