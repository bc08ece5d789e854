import { statSync } from 'node:fs';
import { build, vsixFile } from './project';
import { packVsix } from './vsix';

const maxKilobytes = 3000;

build();
packVsix();
const kilobytes = Math.floor(statSync(vsixFile).size / 1000);
console.log(`${vsixFile} (${kilobytes} KB)`);
if (kilobytes >= maxKilobytes) {
  console.error(`It must stay under ${maxKilobytes} KB.`);
  process.exitCode = 1;
}
