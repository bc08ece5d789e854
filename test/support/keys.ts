const filler = (length: number) => 'a1B2c3D4e5F6g7H8'.repeat(length).slice(0, length);
const pem = (edge: string) => ['-----', edge, ' PRIVATE', ' KEY-----'].join('');

/** Made-up keys, put together at run time so that no file holds one. */
export const keys = {
  github: ['gh', 'p_', filler(36)].join(''),
  anthropic: ['sk-', 'ant-', 'api03-', filler(93), 'AA'].join(''),
  stripe: ['sk', 'live', filler(24)].join('_'),
  shopify: ['shp', 'at_', filler(32)].join(''),
  slack: ['xo', 'xb-', '123456789012-', '123456789012-', filler(24)].join(''),
  aws: ['AK', 'IA', filler(16).toUpperCase()].join(''),
  privatekey: [pem('BEGIN'), `MI${filler(62)}`, filler(64), pem('END')].join('\n'),
};

/** One that no rule knows. */
export const plainKey = ['plum', '7731', 'otter'].join('-');
