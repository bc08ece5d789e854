import { statSync } from 'node:fs';
import { build, vsixFile } from './project';
import { packVsix } from './vsix';

build();
packVsix();
console.log(`${vsixFile} (${Math.round(statSync(vsixFile).size / 1000)} KB)`);
