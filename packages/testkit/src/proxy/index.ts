export { startFaultProxy } from './fault-proxy.ts';
export type { FaultProxy, ProxiedWrite } from './fault-proxy.ts';
export type { Fault, FaultSchedule, Injection } from './faults.ts';
export type { ProxiedRequest, RequestMatch } from './request.ts';
