export { attachRequests, answerAttachRequests } from './requests';
export { maxBytes, tooLarge } from './limits';
export { attachmentsIn, splitAttachments, withAttachments } from './links';
export { attachOption, messageWith, type Attaching } from './option';
export { attachBytes, attachFile, attachmentsFolder } from './store';
