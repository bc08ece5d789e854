import { expect, test } from 'vitest';
import { evidenceOf } from '../../../src/features/queue/outcome';
import { readTicket } from '../../../src/features/queue/read-ticket';

test('the evidence is that of every finish of the latest run', () => {
  const text = `---
owner: a
started: 2027-01-02 09:00
---

## Log

- 2027-01-01 09:05 a: Evidence: Last year's prices.
- 2027-01-02 09:05 a: Evidence: Three quotes are compared.
- 2027-01-02 09:05 office: The check failed (exit 1), attempt 1.
- 2027-01-02 09:06 a: Evidence: Total line mended.
`;
  const ticket = readTicket(text, { file: 'queue/t1.md', folders: [] });
  expect(evidenceOf(ticket)).toBe('Three quotes are compared.\nTotal line mended.');
});
