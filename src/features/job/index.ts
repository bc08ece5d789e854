export { Runs, type Run } from './runs';
export { offerService } from './service-offer';
export { editJob } from './define';
export { decideTriggers, listJobs } from './operations';
export { fingerprintOf } from './approvals';
