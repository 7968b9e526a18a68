/** The hand-written types that go with the generated ones in wire.d.ts. This is never served. */

declare namespace Wire {
  type Answer = Ack | Error;
}
