// Draws Sâm lốc's chart for /odds: the chance of each instant win.

import { loadChanceChart } from "../../web/pages/chance-chart.js";

export const loadCharts = () => loadChanceChart("samloc");
