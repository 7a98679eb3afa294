// Written by scripts/client_types.py from the server's types. Change those, and run it.

export interface Scene {
  hand: string;
  groups: string[];
  sets: Record<string, SetInHand>;
  must_hold: string;
  table: SetOnTable | null;
  counts: number[];
  passed: number[];
  out: number[];
  frozen: number[];
  ended_on_twos: number[];
  by_places: boolean;
  turn: number | null;
  legal: string[];
}

export interface SetInHand {
  kind: string;
  length: number;
  cuts?: boolean;
  warning?: string;
  refusal?: PlayRefusal;
}

export interface SetOnTable {
  seat: number;
  cards: string;
  kind: string;
  length: number;
}

export interface PlayRefusal {
  code: string;
  details: Record<string, string | number>;
}
