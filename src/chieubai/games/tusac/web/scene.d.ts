// Written by scripts/client_types.py from the server's types. Change those, and run it.

export interface Scene {
  hand: string;
  groups: string[];
  near_groups: string[];
  singles: string;
  rubbish: number;
  lenh: number | null;
  minimum: number;
  below_minimum: boolean;
  laid: ShownGroup[][];
  counts: number[];
  dealer: number;
  stock: number;
  dead: string;
  unseen: Record<string, number>;
  waits: string;
  turn: number | null;
  offer: ShownOffer | null;
  at_stock_next: boolean;
  takes: TakeOption[];
  duty: string | null;
  discards: Record<string, DiscardOption>;
  out: GoingOutOption | null;
  legal: string[];
}

export interface ShownGroup {
  cards: string;
  kind: string;
  lenh: number;
  taken: boolean;
}

export interface ShownOffer {
  card: string;
  how: string;
  seat: number;
  near: number;
}

export interface TakeOption {
  cards: string;
  kind: string;
  lenh: number;
  taken: boolean;
  from_hand: string;
  helps: boolean;
  refusal?: string;
}

export interface DiscardOption {
  refusal?: string;
  warning?: string | null;
  waits?: string;
}

export interface GoingOutOption {
  lenh: number | null;
  groups: ShownGroup[];
}
