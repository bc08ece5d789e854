export { Board } from './board';
export { describeAgenda } from './cli/agenda';
export { blocksOn } from './blocks';
export { Layout } from './layout';
export { addTicket, updateTicket } from './operations/tickets';
export { queueTools } from './operations/tools';
export { theUser } from './ticket';
export { isClosed } from './vocabulary';
