export { budgetSection } from './budget';
export { headlineOf, pausingCap } from './caps';
export { costToday } from './operations';
