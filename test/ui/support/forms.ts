import type { FrameLocator } from '@playwright/test';

/** Chooses in a dropdown of a page, with the mouse. */
export async function choose(page: FrameLocator, label: string, option: string): Promise<void> {
  const dropdown = page.getByRole('combobox', { name: label, exact: true });
  await dropdown.click();
  await dropdown.getByRole('option', { name: option, exact: true }).click();
}
