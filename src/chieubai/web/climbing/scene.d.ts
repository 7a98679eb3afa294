// Written by scripts/client_types.py from the server's types. Change those, and run it.

export interface ClimbingScene {
  hand: string;
  groups: string[];
  sets: Record<string, SetInHand>;
  table: SetOnTable | null;
  counts: number[];
  passed: number[];
  turn: number | null;
  legal: string[];
}

export interface SetInHand {
  kind: string;
  length: number;
  as_held?: string;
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
