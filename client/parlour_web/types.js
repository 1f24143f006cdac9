// The messages of docs/protocol.md, for the type checker. No page loads this file.

/**
 * @typedef {Record<string, any>} Message
 * @typedef {{name: string, online: boolean, ai?: string, left?: boolean}} Seat
 * @typedef {{name: string, text: string, id: number}} ChatLine
 *
 * @typedef {object} State
 * @property {string} room
 * @property {string} game
 * @property {number} version
 * @property {string} status
 * @property {(Seat | null)[]} seats
 * @property {number | null} you
 * @property {number[]} to_act
 * @property {number} acted
 * @property {any} view
 * @property {Message[]} events
 * @property {number[] | null} winners
 * @property {string | null} reason
 * @property {boolean} [applied]
 * @property {boolean} [private]
 * @property {string[]} [lineup]
 * @property {number[]} [rematch]
 * @property {number} [watchers]
 * @property {number[]} [score]
 * @property {number} [draws]
 * @property {number} [result]
 * @property {string[]} [can]
 * @property {(number | null)[]} [time_left]
 * @property {ChatLine[]} [chat]
 * @property {string} [notice]
 * @property {number} [tournament]
 * @property {number} [takeback]
 *
 * @typedef {{name: string, doing: string, game?: string, room?: string, host?: boolean}} Person
 * @typedef {{round: number, players: (string | null)[], points: number[], winner?: string, decided_by?: string}} Tie
 *
 * @typedef {object} Tournament
 * @property {number} id
 * @property {string} game
 * @property {string} format
 * @property {string} status
 * @property {Message[]} players
 * @property {Message[]} pairings
 * @property {string} organiser
 * @property {number} clock
 * @property {string[]} rules
 * @property {number} played
 * @property {number} total
 * @property {Message} [options]
 * @property {Tie[]} [ties]
 * @property {string[]} [away]
 * @property {string} [champion]
 * @property {string} [verdict]
 * @property {string} [held]
 * @property {string[]} [can]
 * @property {number} [next]
 *
 * @typedef {object} Option
 * @property {string} name
 * @property {string} label
 * @property {string} default
 * @property {string[]} [choices]
 * @property {Record<string, string[]>} [rules]
 *
 * @typedef {object} Description
 * @property {string} name
 * @property {string} title
 * @property {string} blurb
 * @property {string} kind
 * @property {string[]} rules
 * @property {string[]} sides
 * @property {[number, number]} seats
 * @property {Option[]} options
 * @property {string[]} levels
 * @property {boolean} reviews
 * @property {string[]} study
 *
 * @typedef {object} Listing
 * @property {string} room
 * @property {string} game
 * @property {string} status
 * @property {(Seat | null)[]} seats
 * @property {Record<string, string | number | null>} [options]
 * @property {boolean} [joinable]
 */

export {};
