// Written by scripts/client_types.py from the server's types. Change those, and run it.

/** Each game has its own events and scenes. */
// biome-ignore lint/suspicious/noExplicitAny: shared code can't know their fields
export type Anything = any;
export type GameEvent = { event: string; seat: number; cards: string } & Record<string, Anything>;

export type Message = Move | Hint | Check | SetUp | TakeBack | NewDeal | Skip | ChangeSettings | Ping | Host | Join | PlayNow | DropIn | Wait | Count | Decline | Back | Seat | Remove | Block | Say | Invite | Scores;

export type Reply = State | CompanyState | TimeLeft | Said | Hints | Checked | Scoreboard | Invitation | Pong | Refused;

export interface Answers {
  "coach/frames": Frames;
  "coach/verdict": Verdict;
  "coach/review": Review;
  "coach/deepen": Review;
  "coach/sequels": Sequels;
  "coach/puzzles": PuzzleList;
  "coach/next_puzzle": Address;
  "coach/puzzle": ShownPuzzle;
  "coach/attempt": Noted;
  "coach/daily": Standing;
  "coach/today": Today;
  "coach/deals": DealList;
  "coach/export": Export;
  "coach/imports": ImportList;
  "coach/remove_imports": ImportList;
  "coach/progress": Progress;
  "tables": TableList;
  "sheets/list": SheetList;
  "sheets/open": StoredSheet;
  "sheets/add": MergedSheet;
  "sheets/edit": StoredSheet;
  "sheets/delete": SheetDeleted;
  "community/lobby": Lobby;
  "community/leaderboard": Leaderboard;
  "community/own": Own;
  "community/rename": Own;
  "community/unblock": Own;
  "community/deal_rating": DealRating;
  "community/export": Kept;
}

export interface Question {
  deal?: string;
  seat?: number;
  at?: number;
  game?: string;
  before?: number | null;
  moves?: string[];
  theme?: string;
  puzzles?: string[];
  right?: boolean;
  shown?: boolean;
  name?: string;
  block?: number;
  imported?: number | null;
  sheet_id?: string | null;
  sheet?: ScoreSheet | null;
  edit?: PutRow | UndoRow | SetUpSheet | null;
  version?: number;
}

export interface App {
  games: GameInfo[];
  screens: Record<string, string>;
  offers_app: boolean;
  version: string;
}

export interface OfferedRules {
  rule_sets: RuleSet[];
  options: OfferedOption[];
}

export interface Link {
  link: string;
  qr: string;
  reachable: boolean;
  local_link: string | null;
  may_open: boolean;
}

export interface Imported {
  records: (GoodRecord | FaultyRecord)[];
  new: number;
  known: number;
  faulty: number;
  unreported: number;
  legacy: boolean;
}

export interface Form {
  entry: Anything;
  question: Phrase | null;
  choices: Choice[];
  extras: Choice[];
  facts: Choice[];
  payments: GameEvent[];
  coins: number[];
  notes: Phrase[];
}

export interface Frames {
  game: string;
  rules: string;
  seat: number;
  names: (string | null)[];
  events: GameEvent[];
  frames: Frame[];
  record: string;
}

export interface Verdict {
  summary: Summary;
  moment: JudgedChoice | null;
  helped: number;
}

export interface Review {
  choices: JudgedChoice[];
  summary: Summary;
  deepens: boolean;
  deep: boolean;
}

export interface Sequels {
  sequels: Sequel[];
}

export interface PuzzleList {
  games: Record<string, Shelf>;
  mistakes: OwnMistake[];
  due: number;
  later: number;
  days_until_next: number | null;
}

export interface Address {
  fragment: string;
}

export interface ShownPuzzle {
  position: Frames;
  deal: string;
  moves: MoveValue[];
  answers: string[];
  reasons: Record<string, Fact | null>;
  theme: string;
  difficulty: number;
}

export interface Noted {
  puzzles: string[];
  shown_today: string[];
}

export interface Standing {
  today: number;
  last: DailyResult | null;
  streak: number;
  next_at: number;
}

export interface Today {
  day: number;
  seconds_left: number;
}

export interface DealList {
  deals: ListedDeal[];
  more: boolean;
}

export interface Export {
  text: string;
  next: Question | null;
}

export interface ImportList {
  deals: ListedImport[];
  more: boolean;
}

export interface Progress {
  deals: number;
  skill: Skill | null;
  skills: number[];
  levels: Record<string, number>;
  habits: Habit[];
  recent: number;
  purse: number[];
  places: [number, number][];
  dealt: [number, number, number][];
  unreviewed: number;
}

export interface TableList {
  tables: SharedTable[];
  own: OwnTable[];
}

export interface SheetList {
  sheets: SheetSummary[];
}

export interface StoredSheet {
  sheet: ScoreSheet;
  version: number;
}

export interface MergedSheet {
  id: string;
  kept_both: boolean;
}

export interface SheetDeleted {
  id: string;
}

export interface Lobby {
  tables: OpenTable[];
}

export interface Leaderboard {
  leaders: Leader[];
  own: Own;
}

export interface Own {
  name: string;
  banned: boolean;
  ratings: Record<string, Rating>;
  blocks: BlockedPlayer[];
  established_after: number;
}

export interface DealRating {
  rated: Rated | null;
}

export interface Kept {
  rows: Record<string, Anything[]>;
  next: Question | null;
}

export interface Move {
  type: "move";
  deal: number;
  turn: number;
  move: string;
}

export interface Hint {
  type: "hint";
  deal: number;
  turn: number;
}

export interface Check {
  type: "check";
  deal: number;
  turn: number;
  move: string;
}

export interface SetUp {
  type: "set_up";
  token: string;
  at: number;
  seat: number;
}

export interface TakeBack {
  type: "take_back";
  deal: number;
}

export interface NewDeal {
  type: "new_deal";
  deal: number;
}

export interface Skip {
  type: "skip";
  deal: number;
}

export interface ChangeSettings {
  type: "settings";
  level?: "easy" | "medium" | "hard" | null;
  pace?: "slow" | "normal" | "quick" | null;
  rules?: string | null;
  game?: string | null;
  clock?: 0 | 15 | 30 | 60 | null;
  offer?: 2 | 4 | 6 | 10 | null;
  hints?: boolean | null;
  match?: 0 | 5 | 10 | 20 | null;
  listed?: boolean | null;
}

export interface Ping {
  type: "ping";
}

export interface Host {
  type: "host";
  game: string;
  name: string;
}

export interface Join {
  type: "join";
  code: string;
  name?: string | null;
  bot?: boolean;
}

export interface PlayNow {
  type: "play";
  game: string;
}

export interface DropIn {
  type: "drop_in";
  code: string;
  watch?: boolean;
}

export interface Wait {
  type: "wait";
  deal: number;
  turn: number;
}

export interface Count {
  type: "count";
  deal: number;
  turn: number;
}

export interface Decline {
  type: "decline";
}

export interface Back {
  type: "back";
}

export interface Seat {
  type: "seat";
  person: number;
  seat: number | null;
}

export interface Remove {
  type: "remove";
  person: number;
}

export interface Block {
  type: "block";
  person: number;
}

export interface Say {
  type: "say";
  phrase: "hello" | "well_played" | "thanks" | "oops" | "your_turn" | "one_more" | "bye" | "laugh" | "wow" | "cry";
}

export interface Invite {
  type: "invite";
}

export interface Scores {
  type: "scores";
}

export interface State {
  type: "state";
  protocol: number;
  game: string;
  mode: "own" | "shared" | "practice" | "guided" | "daily";
  settings: Settings;
  deal: number;
  turn: number;
  rules: string;
  names: (string | null)[];
  purses: number[];
  refilled: number[];
  sealed: boolean;
  over: boolean;
  winner: number | null;
  token: string | null;
  seat: number;
  in_play: boolean;
  moved: number;
  scene: Anything;
  match: MatchState | null;
  first_event: number;
  events: GameEvent[];
  previous: CutShort | null;
  hands?: string[];
  request?: Anything;
}

export interface CompanyState {
  type: "company";
  protocol: number;
  game: string;
  started: boolean;
  host: number;
  maker: number;
  people: Member[];
  settings: SharedSettings;
  seats: number;
  agreed: number[];
  dealers: number[];
  settles: boolean;
  public: boolean;
  you: number;
  blocked: number[];
}

export interface TimeLeft {
  type: "clock";
  deal: number;
  turn: number;
  seconds: number;
  may_wait: boolean;
}

export interface Said {
  type: "said";
  person: number;
  phrase: "hello" | "well_played" | "thanks" | "oops" | "your_turn" | "one_more" | "bye" | "laugh" | "wow" | "cry" | "play_on";
}

export interface Hints {
  type: "hints";
  deal: number;
  turn: number;
  moves: string[];
  reasons: (Fact | null)[];
}

export interface Checked {
  type: "checked";
  deal: number;
  turn: number;
  judged: boolean;
  costly: Judgement | null;
}

export interface Scoreboard {
  type: "scores";
  deals: DealScore[];
  ratings: Record<string, Rating>;
}

export interface Invitation {
  type: "invitation";
  code: string;
  link?: string;
  qr?: string;
  reachable?: boolean;
  local_link?: string | null;
  may_open?: boolean;
}

export interface Pong {
  type: "pong";
}

export interface Refused {
  type: "refused";
  code: string;
  message: string;
  details: Record<string, string | number>;
}

export interface ScoreSheet {
  format: 1;
  id: string;
  game: string;
  rules: string;
  names: string[];
  at: number;
  rows: SheetRow[];
  last: LastChange | null;
  edits: string[];
  copied_at: number | null;
}

export interface PutRow {
  type: "row";
  id: string;
  was: SheetRow | null;
  row: SheetRow | null;
}

export interface UndoRow {
  type: "undo";
  id: string;
  last: LastChange;
}

export interface SetUpSheet {
  type: "settings";
  id: string;
  names: (string | null)[];
  rules: string | null;
}

export interface GameInfo {
  name: string;
  title: string;
  levels: ("easy" | "medium" | "hard")[];
  pages: string[];
  sealed: boolean;
  coach: boolean;
  odds: boolean;
  sheet: boolean;
}

export interface RuleSet {
  name: string;
  label: Words;
  about: Words;
  settings: Record<string, string>;
}

export interface OfferedOption {
  name: string;
  label: Words;
  values: Record<string, Words>;
  order: string[];
}

export interface GoodRecord {
  game: string;
  deal: string;
  seats: [string | null, number][];
  line: number;
  warnings: Doubt[];
}

export interface FaultyRecord {
  error: string;
  line: number;
  code: string;
  details: Record<string, string | number>;
  typed: string;
}

export interface Phrase {
  key: string;
  seats: number[];
  count: number;
  thing: string;
}

export interface Choice {
  words: Phrase;
  entry: Anything;
  page: string;
}

export interface Frame {
  at: number;
  choice: boolean;
  turn: number;
  sealed: boolean;
  over: boolean;
  winner: number | null;
  in_play: boolean;
  scene: Anything;
  events: number;
  hands: string[];
}

export interface Summary {
  dealt: number;
  play: number;
  luck: number;
  result: number;
  moments: number[];
  choices: number;
  sound: number;
}

export interface JudgedChoice {
  at: number;
  coins: number;
  found: Judgement;
  by_player: boolean;
}

export interface Sequel {
  move: string;
  left: HandLeft;
  answers: number[];
  line: [number, string][];
}

export interface Shelf {
  count: number;
  solved: number[];
  daily: number;
  difficulty: number;
  daily_deal_done: boolean;
  streak: number;
}

export interface OwnMistake {
  game: string;
  deal: string;
  seat: number;
  at: number;
  dealt_at: number;
}

export interface MoveValue {
  move: string;
  coins: number;
  chances: Record<string, number>;
}

export interface Fact {
  code: string;
  cards: string;
  count: number;
  other: number;
}

export interface DailyResult {
  day: number;
  coins: number;
  hard: number;
}

export interface ListedDeal {
  id: number;
  game: string;
  at: number;
  deal: string;
  seat: number;
  outcome: Outcome;
  loss: number | null;
  mode: "own" | "shared" | "practice" | "guided" | "daily";
}

export interface ListedImport {
  id: number;
  game: string;
  at: number;
  deal: string;
  seats: [string | null, number][];
}

export interface Skill {
  value: number;
  low: number;
  high: number;
  loss: number;
  deals: number;
}

export interface Habit {
  code: string;
  times: number;
  loss: number;
}

export interface SharedTable {
  code: string;
  game: string;
  others: string[];
  active_at: number;
}

export interface OwnTable {
  game: string;
  settings: Settings;
  purse: number;
  in_hand: boolean;
  match: [number, number] | null;
}

export interface SheetSummary {
  id: string;
  game: string;
  rules: string;
  names: string[];
  at: number;
  copied_at: number | null;
  deals: number;
  totals: number[];
}

export interface OpenTable {
  code: string;
  game: string;
  rules: string;
  public: boolean;
  free_seats: number;
  people: PersonThere[];
}

export interface Leader {
  rank: number;
  name: string;
  rating: Rating;
}

export interface Rating {
  points: number;
  deals: number;
  established: boolean;
}

export interface BlockedPlayer {
  number: number;
  name: string;
}

export interface Rated {
  points: number;
  change: number;
}

export interface Settings {
  level: "easy" | "medium" | "hard";
  pace: "slow" | "normal" | "quick";
  rules: string;
}

export interface MatchState {
  length: 0 | 5 | 10 | 20;
  deal: number;
  over: boolean;
  scores: MatchScore[];
  deals: number;
}

export interface CutShort {
  void: boolean;
  coins: (number | null)[];
  refilled: number[];
}

export interface Member {
  id: number;
  name: string;
  seat: number | null;
  next_seat: number | null;
  watching: boolean;
  away: "dropped" | "timed_out" | "left" | "removed" | null;
  bot: boolean;
}

export interface SharedSettings {
  level: "easy" | "medium" | "hard";
  pace: "slow" | "normal" | "quick";
  rules: string;
  game: string;
  clock: 0 | 15 | 30 | 60;
  offer: 2 | 4 | 6 | 10;
  hints: boolean;
  match: 0 | 5 | 10 | 20;
  listed: boolean;
}

export interface Judgement {
  played: string;
  best: string;
  loss: number;
  grade: "best" | "good" | "slip" | "mistake" | "blunder";
  reason: Fact | null;
  values: Record<string, number>;
  moves: MoveValue[];
}

export interface DealScore {
  deal: number;
  coins: Record<string, number>;
  void: boolean;
}

export interface SheetRow {
  id: string;
  rules: string;
  entry: Anything;
  points: number[];
}

export interface LastChange {
  id: string;
  place: number;
  key: "sheet.saved" | "sheet.deleted";
  was: SheetRow | null;
  undone: boolean;
}

export interface Words {
  en: string;
  vi: string;
}

export interface Doubt {
  code: string;
  message: string;
  line: number;
  details: Record<string, string>;
}

export interface HandLeft {
  sets: string[];
  loose: string;
  discard: string;
}

export type Outcome = [place: number | null, cards: number, prizes: number, coins: number];

export interface PersonThere {
  name: string;
  seated: boolean;
  rating: Rating | null;
}

export interface MatchScore {
  account: number;
  name: string | null;
  seat: number | null;
  coins: number;
}
