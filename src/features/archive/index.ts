export { readHitTool, searchArchiveTool } from './operations';
