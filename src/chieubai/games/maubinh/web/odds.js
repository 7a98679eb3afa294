// Draws Mậu binh's chart for /odds: the chance that each instant win is a hand's best.

import { loadChanceChart } from "../../web/pages/chance-chart.js";

export const loadCharts = () => loadChanceChart("maubinh");
