// Usage: node screenshot.mjs REPLAY.html OUT.png ADDRESS...
// Each address is what follows the # in the viewer, such as "t=12&select=Ada&follow=1". With more
// than one, the pictures are OUT-1.png, OUT-2.png and so on.
import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { Browser } from './chromium.mjs';

const [page, out, ...addresses] = process.argv.slice(2);
const browser = await Browser.launch();
try {
  for (const [i, address] of addresses.entries()) {
    await browser.open(`${pathToFileURL(page).href}#${address}`);
    const name = addresses.length > 1 ? out.replace(/(\.png)?$/, `-${i + 1}.png`) : out;
    writeFileSync(name, await browser.screenshot());
    console.log(name);
  }
} finally {
  await browser.close();
}
for (const error of browser.errors) console.error(error);
process.exitCode = browser.errors.length > 0 ? 1 : 0;
