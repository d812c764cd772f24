"""Game trees and positions."""
