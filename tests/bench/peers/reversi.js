// boardgame.io's side of playout.c. Each line of input is a number of games to play; each line of
// output is the CPU time in nanoseconds, the moves made, and a checksum of the games.
'use strict';
const { Client } = require('boardgame.io/client');
const { INVALID_MOVE } = require('boardgame.io/core');
const { original } = require('immer');

const WAYS = [[0, -1], [1, 0], [0, 1], [-1, 0], [1, -1], [1, 1], [-1, 1], [-1, -1]];

// How many discs a disc at a cell would turn over in one direction.
function trapped(cells, cell, [dx, dy], player) {
  let x = (cell & 7) + dx, y = (cell >> 3) + dy;
  for (let length = 0; x >= 0 && x < 8 && y >= 0 && y < 8; x += dx, y += dy, length++) {
    const disc = cells[y * 8 + x];
    if (disc === null) return 0;
    if (disc === player) return length;
  }
  return 0;
}

function placements(cells, player) {
  const found = [];
  for (let cell = 0; cell < 64; cell++)
    if (cells[cell] === null && WAYS.some(way => trapped(cells, cell, way, player)))
      found.push(cell);
  return found;
}

const game = {
  setup() {
    const cells = Array(64).fill(null);
    cells[28] = cells[35] = '0';
    cells[27] = cells[36] = '1';
    return { cells, passes: 0 };
  },
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    // Reading goes to the plain board, which is much faster than through its draft.
    place({ G, playerID }, cell) {
      const cells = original(G).cells;
      const lengths = WAYS.map(way => trapped(cells, cell, way, playerID));
      if (cells[cell] !== null || !lengths.some(Boolean)) return INVALID_MOVE;
      G.cells[cell] = playerID;
      WAYS.forEach(([dx, dy], way) => {
        for (let i = 1; i <= lengths[way]; i++) G.cells[cell + i * (dy * 8 + dx)] = playerID;
      });
      G.passes = 0;
    },
    pass({ G, playerID }) {
      if (placements(original(G).cells, playerID).length) return INVALID_MOVE;
      G.passes++;
    },
  },
  endIf({ G }) {
    if (G.passes === 2 || !G.cells.includes(null))
      return { scores: ['0', '1'].map(player => G.cells.filter(disc => disc === player).length) };
  },
};

function play(games) {
  const client = Client({ game, numPlayers: 2, debug: false });
  let dice = 1, moves = 0, sum = 0;
  const start = process.cpuUsage();
  for (let i = 0; i < games; i++) {
    client.reset();
    let state;
    for (; !(state = client.getState()).ctx.gameover; moves++) {
      const cells = placements(state.G.cells, state.ctx.currentPlayer);
      dice = (Math.imul(dice, 1664525) + 1013904223) >>> 0;
      if (cells.length) client.moves.place(cells[(dice >>> 16) % cells.length]);
      else client.moves.pass();
    }
    for (const score of state.ctx.gameover.scores) sum = (Math.imul(sum, 67) + score) >>> 0;
  }
  const { user, system } = process.cpuUsage(start);
  console.log((user + system) * 1000, moves, sum);
}

require('readline').createInterface({ input: process.stdin })
    .on('line', line => play(Number(line)));
