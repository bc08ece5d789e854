import { homedir } from 'node:os';
import path from 'node:path';
import { readText } from '../../base/text';

/** docs/reference/safety.md names these. Where a registry takes uploads at another host, that one is left out. */
const registries = [
  ...['registry.npmjs.org', 'registry.yarnpkg.com', 'repo.yarnpkg.com'],
  ...['pypi.org', 'files.pythonhosted.org'],
  ...['index.crates.io', 'static.crates.io'],
  ...['proxy.golang.org', 'sum.golang.org'],
  ...['rubygems.org', 'index.rubygems.org'],
  ...['repo.maven.apache.org', 'repo1.maven.org', 'repo.packagist.org', 'api.nuget.org'],
];

const registryVariable =
  /^(npm_config_registry|yarn_registry|pip_(extra_)?index_url|uv_(default_index|index_url)|goproxy)$/i;

/** The public registries, and those that the user has set. A desk can edit the folder's `.npmrc`, so that has no say. */
export function registryHosts(env: Readonly<Record<string, string | undefined>>): string[] {
  const npmrc = readText(path.join(env.HOME ?? homedir(), '.npmrc')) ?? '';
  const urls = [
    ...Object.entries(env).flatMap(([name, value = '']) =>
      registryVariable.test(name) ? value.split(/[\s,|]+/) : [],
    ),
    ...[...npmrc.matchAll(/^\s*(?:@\S+:)?registry\s*=\s*"?([^\s"]+)/gm)].map(([, url = '']) => url),
  ];
  return [...new Set([...registries, ...webHostsOf(urls)])];
}

export function webHostsOf(urls: readonly string[]): string[] {
  return urls.flatMap((url) => (/^https?:/i.test(url) ? (URL.parse(url)?.hostname ?? []) : []));
}
