import path from 'node:path';

const dotenv = /^\.env(?:\..+)?$|.\.env$|^\.envrc$/;
const sample = /\.(?:example|sample|template|dist)(?:\.|$)/;
const privateKey = /^id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?$|\.(?:pem|key|p8|p12|pfx|ppk)$/;
const login = /^(?:\.netrc|\.pgpass|\.git-credentials|\.?credentials(?:\.json)?)$/;

/** Whether programs keep keys under this name, by convention. A desk's `secrets` names any other file. */
export function hasKeyFileName(file: string): boolean {
  const name = path.basename(file).toLowerCase();
  return !sample.test(name) && [dotenv, privateKey, login].some((form) => form.test(name));
}
