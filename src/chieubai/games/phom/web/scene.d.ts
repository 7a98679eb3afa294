// Written by scripts/client_types.py from the server's types. Change those, and run it.

export interface Scene {
  hand: string;
  melds: string[];
  cas: string[];
  loose: string;
  points: number;
  seats: SeatOnTable[];
  stock: number;
  offered: string;
  turn: number | null;
  laying: boolean;
  chot: boolean;
  price: number;
  third_take: boolean;
  liable: number | null;
  risks_den: boolean;
  legal: string[];
  refusals: Record<string, MoveRefusal>;
  best_way: string[];
  out: "out" | "tron" | "khan" | null;
}

export interface SeatOnTable {
  count: number;
  pile: string;
  taken: string;
  melds: string[];
  mom: boolean;
}

export interface MoveRefusal {
  code: string;
  details: Record<string, string | number>;
}
