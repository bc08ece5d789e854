/* The entry of the services' own bundle, which only an office with a phone reads. */
export { SocketModeClient } from '@slack/socket-mode';
export { LogLevel, WebAPIPlatformError, WebAPIRateLimitedError, WebClient } from '@slack/web-api';
export { Api, GrammyError } from 'grammy';
