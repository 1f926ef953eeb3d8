import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import ts from 'typescript';
import { typeBreaksBetween } from '../../release/type-breaks.ts';

const fn = (signature) => `export declare function f${signature};`;
const shape = (fields) => `export interface A { ${fields} }`;
const client = (members) => `export declare class C { #secret; ${members} } ${fn('(client: C): void')}`;

// The release, this build, and a break that must be reported.
const CASES = {
  'a removed export': ['export const a = 1, b = 2;', 'export const a = 1;', 'b: is gone'],
  'a class that became a type': ['export class A {}', shape(''), 'A: is gone'],
  'a removed optional field': [shape('a: 1; b?: 2'), shape('a: 1'), 'A.b: is gone'],
  'a field removed far down': [shape('a?: { b?: 1 }[]'), shape('a?: { c?: 1 }[]'), 'A.a[].b: is gone'],
  'a new required field': [shape(''), shape('a: 1'), 'A.a: is now required'],
  'a field that became required': [shape('a?: 1'), shape('a: 1'), 'A.a: is now required'],
  'a field that may now be absent': [shape('a: 1'), shape('a?: 1'), 'A.a: was 1, and is now 1 | undefined'],
  'a lost choice': [shape('a: "x" | "y"'), shape('a: "x"'), 'A.a: was "y", and is now "x"'],
  'a narrower method': [
    shape('m(a: string): void'),
    shape('m(a: "x"): void'),
    'A.m(argument 1): was string, and is now "x"',
  ],
  'a narrower constructor': [
    client('constructor(a: unknown);'),
    client('constructor(a: string);'),
    'C(argument 1): was unknown, and is now string',
  ],
  'a removed method': [client('m(): void;'), client(''), 'C().m: is gone'],
  'a new required argument': [fn('(): void'), fn('(a: 1): void'), 'f(argument 1): is now required'],
  'a removed argument': [fn('(a?: 1): void'), fn('(): void'), 'f(argument 1): is gone'],
  'an argument that a callback no longer gets': [
    fn('(call: (a: 1) => void): void'),
    fn('(call: () => void): void'),
    'f(argument 1)(argument 1): may now be missing',
  ],
  'a list that must now be mutable': [
    fn('(a: readonly 1[]): void'),
    fn('(a: 1[]): void'),
    'f(argument 1): was readonly 1[], and is now 1[]',
  ],
  'a result that is now awaited': [fn('(): 1'), fn('(): Promise<1>'), 'f(): was 1, and is now Promise<1>'],
  'a narrower map': [
    'export type A = Record<string, unknown>;',
    'export type A = Record<string, 1>;',
    'A[]: was unknown, and is now 1',
  ],
  'a narrower type parameter': [
    fn('<T>(a: T): T'),
    fn('<T extends string>(a: T): T'),
    'f<type argument 1>: was unknown, and is now string',
  ],
  'a new type parameter': [
    'export type A = 1;',
    'export type A<T> = 1;',
    'A<type argument 1>: is now required',
  ],
  'a guard that guards no more': [
    fn('(a: unknown): a is 1'),
    fn('(a: unknown): boolean'),
    'f(): no longer narrows its argument',
  ],
  'arguments that can no longer repeat': [
    fn('(...a: 1[]): void'),
    fn('(a?: 1): void'),
    'f(argument 1): no longer repeats',
  ],
  'a field that became read-only': [shape('a: 1'), shape('readonly a: 1'), 'A.a: is now read-only'],
  'an argument that could be anything': [
    fn('(a: any): void'),
    fn('(a: 1): void'),
    'f(argument 1): was any, and is now 1',
  ],
  'a class that became abstract': ['export class A {}', 'export abstract class A {}', 'A: is now abstract'],
  'another type parameter': [
    fn('<T, U>(a: T, b: U): T'),
    fn('<T, U>(a: T, b: U): U'),
    'f(): was T, and is now U',
  ],
  'a removed iterator': [shape('[Symbol.iterator](): Iterator<1>'), shape(''), 'A.__@iterator: is gone'],
  'a renamed type parameter': [fn('<T>(a: T): T'), fn('<U>(a: U): U')],
  'a new export': ['export const a = 1;', 'export const a = 1, b = 2;'],
  'a new optional field': [shape('self?: A'), shape('self?: A; b?: 2')],
  'a new choice': [shape('a: "x" | "y"'), shape('a: "x" | "y" | "z"')],
  'a new optional argument': [fn('(): void'), fn('(a?: 1): void')],
  'a wider argument': [fn('(a: 1[]): void'), fn('(a: Iterable<number>): void')],
  'a new field in a result': [fn('(): { a: 1 }'), fn('(): { a: 1; b: 2 }')],
  'a new method of a class': [client(''), client('m(): void;')],
};

describe('the comparison of a release with this build', () => {
  let folder, breaksBetween;
  const fileOf = (index, side) => join(folder, `${index}-${side}.ts`);

  before(() => {
    folder = mkdtempSync(join(tmpdir(), 'coxswain-types-'));
    const programs = [0, 1].map((side) => {
      const files = Object.values(CASES).map((sources, index) => {
        writeFileSync(fileOf(index, side), sources[side]);
        return fileOf(index, side);
      });
      return ts.createProgram(files, { strict: true, lib: ['lib.es2015.d.ts'], types: [] });
    });
    breaksBetween = typeBreaksBetween(...programs);
  });
  after(() => rmSync(folder, { recursive: true }));

  Object.entries(CASES).forEach(([change, [, , expected]], index) => {
    it(`${expected ? 'refuses' : 'allows'} ${change}`, () => {
      const breaks = breaksBetween(fileOf(index, 0), fileOf(index, 1));
      if (expected) expect(breaks).to.include(expected);
      else expect(breaks).to.eql([]);
    });
  });
});
