/** What every random test starts from, so that a failure can be run again. */
export const seed = Number(process.env.DESKS_TEST_SEED ?? 20270102);
