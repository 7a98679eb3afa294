// Written by scripts/client_types.py from the server's types. Change those, and run it.

export interface Scene {
  hand: string;
  legal: string[];
  ranks: RowRanks | null;
  claim: Claim | null;
  refuses_fouls: boolean;
  handed_in: string;
  results: PairResult[];
}

export interface RowRanks {
  threes: number[];
  fives: number[];
  kinds: [number, string][];
}

export interface Claim {
  way: string;
  coins: number;
  cards: string;
}

export interface PairResult {
  seat: number;
  other: number;
  rows: number[];
  chi: number;
  reason: string;
}
