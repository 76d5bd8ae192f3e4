// report.html as a reader uses it. With APDKIT_LONG_TESTS=1 the large report has a million samples.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { compile } from "../../importer/html/web/data/formula";
import {
  assertClose,
  browser,
  csv,
  importCapture,
  madeUpReport,
  type Report,
  selectTime,
  shownRows,
  shownTotal,
  timeFilter,
  withPage,
} from "./support";

const counters = ["CPU_CYCLES", "INST_RETIRED", "L1D_CACHE_REFILL"];
const small = madeUpReport(8000, 6, 60);
after(() => browser.close());

/** Compares the functions in sight, and returns how many totals the page marks as lower bounds. */
async function checkFunctions(page: Page, report: Report, filter: string[], columns = counters): Promise<number> {
  const wanted = csv(report, "functions", ...filter);
  const shown = await shownRows(page);
  const bounded = await page.$$eval("#panel-functions [data-column=total]", (cells) =>
    cells.map((cell) => cell.textContent.includes("≥")),
  );
  assert.ok(shown.length > 5);
  shown.forEach((row, index) => {
    if (["[smaller calls]", "[other functions]"].includes(row.function)) return;
    const truth = wanted.find((other) => other.function === row.function);
    assert.ok(truth, row.function);
    for (const column of ["self", ...columns])
      assertClose(+row[column], +truth[column], 0, `${column} of ${row.function}`);
    assertClose(+row.self_percent, +truth.self_percent, 0.01, `the share of ${row.function}`);
    if (bounded[index]) assert.ok(+row.total <= +truth.total);
    else assertClose(+row.total, +truth.total, 0, `total of ${row.function}`);
  });
  assert.equal(
    Math.max(...shown.filter((row) => !row.function.startsWith("[")).map((row) => +row.self)),
    +wanted[0].self,
  );
  return shown.filter((row, index) => bounded[index] && !row.function.startsWith("[")).length;
}

async function checkTotals(page: Page, report: Report, filter: string[]): Promise<void> {
  const wanted = csv(report, "totals", ...filter);
  const slack = { samples: 0, CPU_CYCLES: 2, INST_RETIRED: 2, L1D_CACHE_REFILL: 2, running: 1e-6, ipc: 1e-3 };
  for (const [name, allowed] of Object.entries(slack)) {
    assertClose(await shownTotal(page, name), Number(wanted.find((row) => row.name === name)?.total), allowed, name);
  }
}

async function plotPoint(page: Page, track: string, share: number): Promise<[number, number]> {
  const plot = page.locator(`${track} .plot`).first();
  await plot.scrollIntoViewIfNeeded();
  const box = await plot.boundingBox();
  assert.ok(box);
  return [box.x + box.width * share, box.y + box.height / 2];
}

const selected = (page: Page) => page.locator(".panel:not([hidden]) tr[aria-selected=true]");

void test("formulas keep precedence, and have no value where they divide by 0", () => {
  const formula = compile({ formula: "100 * (A - B_2) / A - 2 - 1.5 * B_2", events: ["A", "B_2"] });
  assert.equal(formula([8, 2]), 70);
  assert.ok(Number.isNaN(formula([0, 2])));
});

void test("figures agree with the CSV for all, a time, a thread and another counter", () =>
  withPage(small, async (page) => {
    await checkFunctions(page, small, []);
    await checkTotals(page, small, []);

    await page.mouse.move(...(await plotPoint(page, ".lane", 0.2)));
    await page.mouse.down();
    await page.mouse.move(...(await plotPoint(page, ".lane", 0.7)), { steps: 3 });
    await page.mouse.up();
    assertClose(await shownTotal(page, "duration"), 1, 0.01, "the dragged time");
    const filter = await timeFilter(page);
    await checkFunctions(page, small, filter);
    await checkTotals(page, small, filter);
    assertClose(
      await shownTotal(page, "memory"),
      Number(csv(small, "totals", ...filter).find((row) => row.name === "memory")?.mean),
      2,
      "memory",
    );

    await page.getByRole("button", { name: "worker-3" }).click();
    filter.push("--thread=worker-3");
    await checkFunctions(page, small, filter);
    await checkTotals(page, small, filter);
    assert.match(await page.innerText('[data-name="memory"]'), /not by thread/);

    await page.selectOption("#measure", { label: "L1 data refills" });
    await checkFunctions(page, small, [...filter, "--counter=L1D_CACHE_REFILL"], []);
  }));

void test("the call tree and the flame graph follow the selection", () =>
  withPage(small, async (page) => {
    await selectTime(page, 0.25, 0.75);
    const [hottest] = await shownRows(page);
    await page.click("#tab-tree");
    const main = (await shownRows(page)).find((row) => row.function === "main");
    assert.equal(main?.total, "2000");
    await page.getByRole("button", { name: "Bottom up" }).click();
    await page.locator("#panel-tree .twisty").first().click();
    const levels = await page.$$eval("#panel-tree [data-row]", (rows) => rows.map((row) => row.ariaLevel));
    const [top, ...others] = await shownRows(page);
    assert.deepEqual([top.function, top.self, top.total], [hottest.function, hottest.self, hottest.total]);
    const callers = others.slice(0, levels.indexOf("1", 1) - 1);
    assert.equal(
      callers.reduce((sum, row) => sum + Number(row.self), 0),
      Number(top.self),
    );

    await page.click("#tab-flame");
    assert.equal(await page.innerText("#details .status"), "All: 2,000 · 100.0%");
    await page.fill("#search", "=1+1");
    const truth = csv(small, "functions", ...(await timeFilter(page))).find((row) => row.function === "=1+1");
    assert.match(
      (await page.innerText("#details .status")).replace(",", ""),
      new RegExp(`^Matches: ${truth?.total ?? 0} `),
    );
  }));

void test("names stay text, and what is lost or missing is plain to see", () =>
  withPage(small, async (page) => {
    await page.fill("#search", "SCRIPT");
    assert.deepEqual(
      (await shownRows(page)).map((row) => row.function),
      ["</script><script>document.title='owned'</script>"],
    );
    assert.match(await page.innerText("#quality"), /160 .*lost/s);
    assert.match(await page.innerText('[data-name="BR_MIS_PRED"]'), /not collected/);
    assert.match(await page.innerText(".track.missing"), /Not collected it does not count/);
    for (const [track, share, text] of [
      [".loss", 0.61, /160 samples lost: <\/script>/],
      [".marker", 0.25, /<\/script>/],
      [".region", 0.01, /request.*70.0 ms/s],
      [".chart", 0.61, /no data/],
      [".image", 0.375, /cannot read/],
    ] as const) {
      await page.mouse.move(...(await plotPoint(page, track, share)));
      await page.locator("#tooltip", { hasText: text }).waitFor();
    }
    await page.mouse.move(...(await plotPoint(page, ".image", 0.125)));
    const pixel = await page
      .locator("#tooltip canvas")
      .evaluate((canvas: HTMLCanvasElement) => canvas.getContext("2d")?.getImageData(0, 0, 1, 1).data[0]);
    assert.equal(pixel, 0x10);
    await page.mouse.click(...(await plotPoint(page, ".region", 0.06)));
    assert.deepEqual(await timeFilter(page), ["--from=0.1s", "--to=0.171s"]);
    assert.equal(await page.locator("img, body script:not(:last-of-type)").count(), 0);
    assert.equal(await page.title(), `${small.capture} · apdkit`);
  }));

void test("a thread has no figure where its data is lost, and Escape clears a typed time", () =>
  withPage(small, async (page) => {
    await page.getByRole("button", { name: "worker-3" }).click();
    await selectTime(page, "1210ms", "1.23 s");
    assert.deepEqual(await timeFilter(page), ["--from=1.21s", "--to=1.23s"]);
    assert.match(await page.innerText('#totals [data-name="CPU_CYCLES"]'), /no data/);
    await page.press("#to", "Escape");
    assert.deepEqual(await timeFilter(page), ["--from=0s", "--to=2s"]);
  }));

void test("under a region, a level is a mean of its time there, and shares of functions are estimates", () => {
  const report = importCapture(madeUpReport(8000, 2, 60).capture, "--region", "request");
  return withPage(report, async (page) => {
    await selectTime(page, 0.069, 0.102);
    const wanted = csv(report, "totals", "--region", "request", ...(await timeFilter(page)));
    assertClose(await shownTotal(page, "memory"), Number(wanted.find((row) => row.name === "memory")?.mean), 2, "mean");
    await page.press("#to", "Escape");
    assert.match(await page.locator("#panel-functions [data-row] [data-column=ipc]").first().innerText(), /≈/);
    await page.selectOption("#measure", { label: "Cycles" });
    await page.click("#tab-flame");
    assert.match(await page.innerText("#details .status"), /≈/);
  });
});

void test("the keyboard alone selects, picks, searches and moves", () =>
  withPage(small, async (page) => {
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press("t", "Shift+ArrowRight", "Shift+ArrowRight", "ArrowRight");
    assert.deepEqual(await timeFilter(page), ["--from=0.1s", "--to=0.3s"]);
    assert.equal(await shownTotal(page, "samples"), 800);
    for (let tabs = 0; tabs < 9 && (await page.locator("[data-lane]:focus").count()) === 0; tabs++) await press("Tab");
    await press("Enter");
    assert.ok((await shownTotal(page, "samples")) < 200);
    await press("Escape");
    assert.equal(await shownTotal(page, "samples"), 7840);

    await press("/", "m", "a", "i", "n", "Enter", "ArrowDown");
    assert.match(await selected(page).innerText(), /main/);
    await press("/", "Backspace", "Enter", "2", "Home", "ArrowLeft");
    assert.equal(await selected(page).getAttribute("aria-expanded"), "false");
    await press("ArrowRight", "ArrowRight");
    assert.equal(await selected(page).getAttribute("aria-level"), "2");
    await press("3", "ArrowDown");
    assert.doesNotMatch(await page.innerText("#details .status"), /^All/);
    await press("?");
    assert.ok(await page.isVisible("dialog"));
    await press("Escape");
    assert.ok(await page.isHidden("dialog"));
  }));

void test("both themes fit a laptop, and charts open for each core", () =>
  withPage(
    small,
    async (page) => {
      const ground = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      assert.equal(await ground(), "rgb(14, 17, 23)");
      await page.getByRole("button", { name: "Switch between light and dark" }).click();
      assert.equal(await ground(), "rgb(244, 245, 248)");
      const size = await page.evaluate(() => [
        document.documentElement.scrollWidth,
        document.documentElement.scrollHeight,
      ]);
      assert.deepEqual(size, [1280, 720]);
      await page.getByRole("button", { name: "Cycles, for each core" }).click();
      assert.equal(await page.locator(".of-core").count(), 4);
      await page
        .locator(".of-core .scale", { hasText: /^up to 1\.\d\d G\/s$/ })
        .first()
        .waitFor();
    },
    { colorScheme: "dark" },
  ));

void test("a phone shows each function's figures, and most of its width is the timeline", () =>
  withPage(
    small,
    async (page) => {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 400);
      const share = await page.locator("#panel-functions [data-column=self_percent]").first().boundingBox();
      assert.ok(share && share.x + share.width <= 400);
      const plot = await page.locator(".lane .plot").first().boundingBox();
      assert.ok(plot && plot.width > 200);
    },
    { viewport: { width: 400, height: 800 } },
  ));

void test("without scripts the summary and the hottest functions are there", () =>
  withPage(
    small,
    async (page) => {
      const [hottest] = csv(small, "functions");
      const cells = await page.locator("table tbody tr:first-child td").allInnerTexts();
      assert.deepEqual([cells[0], cells[2].replace(",", "")], [hottest.function, hottest.self]);
      assert.match(await page.innerText("#summary"), /Samples\s+7,840.*Cortex-A53/s);
    },
    { javaScriptEnabled: false },
  ));

void test("a hot function opens on its source and instructions", async (context) => {
  if (!existsSync("split.apd")) {
    context.skip("this machine cannot record");
    return;
  }
  const report = importCapture("split.apd", "--source", process.env.APDKIT_SAMPLES ?? "");
  await withPage(report, async (page) => {
    const heavy = page.locator("[data-row]", { hasText: "heavy" });
    const samples = Number(await heavy.locator("[data-column=self]").getAttribute("data-value"));
    await heavy.dblclick();
    const lines = (await shownRows(page)).filter((row) => "source" in row);
    assert.equal(
      lines.reduce((sum, row) => sum + Number(row.self), 0),
      samples,
    );
    assert.ok(lines.some((row) => row.source.includes("heavy")));
    assert.ok((await shownRows(page)).some((row) => row.instruction && Number(row.self) > 0));
  });
});

void test("a huge call tree and thousands of threads fit, and figures stay exact or are marked", async (context) => {
  const large = madeUpReport(process.env.APDKIT_LONG_TESTS ? 1_000_000 : 200_000, 3000, 100_000);
  assert.ok(large.bytes < 10e6);
  await withPage(large, async (page) => {
    context.diagnostic(
      `${large.bytes} bytes, ready after ${await page.evaluate(() => Math.round(performance.getEntriesByName("ready")[0].startTime))} ms`,
    );
    assert.match(await page.innerText("#details > .hint"), /too large/);
    assert.equal(await page.locator(".lane").count(), 128);
    assert.equal(await checkFunctions(page, large, []), 0);
    await selectTime(page, 3, 31);
    assert.ok((await checkFunctions(page, large, await timeFilter(page))) > 0);
    await checkTotals(page, large, await timeFilter(page));
    await page.click("#tab-tree");
    await page.getByRole("button", { name: "Bottom up" }).click();
    await page.locator("#panel-tree .twisty").first().click();
    assert.match(await page.locator('#panel-tree [aria-level="2"] [data-column=self]').first().innerText(), /≥/);
  });
});
